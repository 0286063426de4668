import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { PGLiteSocketServer } from "@electric-sql/pglite-socket";
import { PrismaPg } from "@prisma/adapter-pg";
import { bindMigrationAwareSqlAdapterFactory, ColumnTypeEnum, type SqlQuery } from "@prisma/driver-adapter-utils";
import * as engine from "@prisma/schema-engine-wasm/schema_engine_bg";
import pg from "pg";
import { migrate } from "@/lib/server/db/migrate";

const CHAR_TYPE = 18;
/** The adapter rejects the catalog types "char", name and their arrays, so they are reported as text. */
const TEXT_TYPE_FOR: Record<number, number> = { [CHAR_TYPE]: 25, 19: 25, 1002: 1009, 1003: 1009 };

/** The SQL that would take the migrated database to the Prisma schema. Empty when they agree. */
export async function schemaDrift(): Promise<string> {
  const directory = mkdtempSync(join(tmpdir(), "floorline-"));
  const database = await PGlite.create();
  const server = new PGLiteSocketServer({ db: database, path: join(directory, ".s.PGSQL.5432") });
  await server.start();
  const pool = new pg.Pool({ host: directory, user: "postgres", max: 1 });
  try {
    await migrate(pool);
    const files = readdirSync("prisma", { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(".prisma"))
      .map((name) => ({ path: name, content: readFileSync(join("prisma", name), "utf8") }));
    await loadEngine();
    const datamodels = files.map((file): [string, string] => [file.path, file.content]);
    const schemaEngine = await engine.SchemaEngine.new({ datamodels }, () => {}, catalogAdapter(pool));
    const { stdout, exitCode } = await schemaEngine.diff({
      from: { tag: "schemaDatasource", files, configDir: "prisma" },
      to: { tag: "schemaDatamodel", files },
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    });
    return exitCode === 0 ? "" : (stdout ?? "");
  } finally {
    await pool.end();
    await server.stop();
    await database.close();
    rmSync(directory, { recursive: true });
  }
}

async function loadEngine(): Promise<void> {
  const bytes = readFileSync("node_modules/@prisma/schema-engine-wasm/schema_engine_bg.wasm");
  const imports = { "./schema_engine_bg.js": engine } as unknown as WebAssembly.Imports;
  const { instance } = await WebAssembly.instantiate(bytes, imports);
  engine.__wbg_set_wasm(instance.exports);
  (instance.exports.__wbindgen_start as () => void)();
}

function catalogAdapter(pool: pg.Pool) {
  const characterColumns = new Map<string, number[]>();
  const query = pool.query.bind(pool);
  Object.assign(pool, {
    async query(request: pg.QueryConfig) {
      const result = await query(request);
      characterColumns.set(
        request.text,
        result.fields.flatMap((field, index) => (field.dataTypeID === CHAR_TYPE ? [index] : [])),
      );
      for (const field of result.fields) field.dataTypeID = TEXT_TYPE_FOR[field.dataTypeID] ?? field.dataTypeID;
      return result;
    },
  });
  const factory = new PrismaPg(pool);
  const connect = factory.connect.bind(factory);
  factory.connect = async () => {
    const adapter = await connect();
    const queryRaw = adapter.queryRaw.bind(adapter);
    adapter.queryRaw = async (request: SqlQuery) => {
      const result = await queryRaw(request);
      for (const index of characterColumns.get(request.sql) ?? []) result.columnTypes[index] = ColumnTypeEnum.Character;
      return result;
    };
    return adapter;
  };
  return bindMigrationAwareSqlAdapterFactory(factory);
}
