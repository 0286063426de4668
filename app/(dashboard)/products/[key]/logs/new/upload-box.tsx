"use client";

import { RiUploadCloud2Line } from "@remixicon/react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { Callout, Meter } from "@/app/_components";
import { useHydrated } from "@/app/_components/browser";
import { fileTooLarge, MAX_FILE_BYTES } from "@/lib/logs/limits";

export function UploadBox({ productKey }: { productKey: string }) {
  const router = useRouter();
  const hydrated = useHydrated();
  const [sending, setSending] = useState<{ name: string; share: number } | null>(null);
  const [error, setError] = useState("");

  function send(file: File) {
    const name = [...file.name].slice(-100).join("");
    if (file.size > MAX_FILE_BYTES) return setError(fileTooLarge().message);
    setError("");
    setSending({ name, share: 0 });
    // Unlike fetch, this reports how much has been sent.
    const request = new XMLHttpRequest();
    request.open("POST", `/api/v1/products/${productKey}/uploads?name=${encodeURIComponent(name)}`);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => setSending({ name, share: loaded / total });
    request.onloadend = () => {
      if (request.status === 201) return router.push(`?upload=${request.response.id}`);
      setSending(null);
      setError(request.response?.detail ?? "The upload was cut off. Check the connection and try again");
    };
    request.send(file);
  }

  return (
    <>
      {sending ? (
        <div role="status" className="space-y-2 rounded-lg border p-8">
          <p className="font-medium">
            {sending.share < 1
              ? `Uploading ${sending.name}: ${Math.floor(sending.share * 100)}%`
              : `Reading ${sending.name}`}
          </p>
          <Meter share={sending.share} label="Upload" />
        </div>
      ) : (
        <label className="relative flex flex-col items-center gap-1 rounded-lg border border-dashed border-line-strong px-4 py-10 text-center focus-within:ring-2 focus-within:ring-accent hover:bg-canvas">
          <RiUploadCloud2Line aria-hidden className="mb-1 size-6 text-muted" />
          <span className="font-medium">
            <span className="text-accent">Choose a file</span> or drop it here
          </span>
          <span className="text-muted">
            CSV, TSV, Excel (xlsx), Parquet or JSON Lines, up to {MAX_FILE_BYTES / 1024 ** 3} GB
          </span>
          <input
            type="file"
            aria-label="Log file"
            disabled={!hydrated}
            className="absolute inset-0 size-full cursor-pointer opacity-0"
            onChange={({ target }) => target.files?.[0] && send(target.files[0])}
          />
        </label>
      )}
      {error && (
        <div role="alert">
          <Callout tone="bad">{error}</Callout>
        </div>
      )}
    </>
  );
}
