import { Section } from "@/app/_components";
import { BarChart, LineChart } from "@/app/_components/charts";
import type { Figure } from "@/lib/simulate/studies/study";

export function FigureCard({ title, description, plot, x, y, series }: Figure) {
  const chart = {
    summary: `${title}: ${y.label} by ${x.label}. The CSV has every value.`,
    data: x.values.map((value, point) => ({
      x: value,
      ...Object.fromEntries(series.map(({ values }, index) => [`series${index}`, values[point]])),
    })),
    x: { key: "x", label: x.label },
    y: { label: y.label, format: y.unit },
    series: series.map(({ label }, index) => ({ key: `series${index}`, label })),
  };
  return (
    <Section title={title} description={description}>
      {plot === "bar" ? <BarChart {...chart} stack /> : <LineChart {...chart} />}
    </Section>
  );
}
