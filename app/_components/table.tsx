import type { ReactNode } from "react";

export interface Column<Row> {
  header: ReactNode;
  cell: (row: Row, index: number) => ReactNode;
  /** Right-aligned, with digits of one width. */
  numeric?: boolean;
  className?: string;
}

interface TableProps<Row> {
  /** What the table lists, for screen readers. */
  label: string;
  columns: (Column<Row> | false)[];
  rows: readonly Row[];
  rowKey?: (row: Row) => string | number;
  /** Shown in place of a table with no rows. */
  empty?: ReactNode;
}

/** Scrolls sideways inside its card, by keyboard too. */
export function Table<Row>({ label, columns, rows, rowKey, empty }: TableProps<Row>) {
  if (rows.length === 0 && empty) return typeof empty === "string" ? <p className="p-5 text-muted">{empty}</p> : empty;
  const shown = columns.filter((column) => column !== false);
  const cellClass = ({ numeric, className = "" }: Column<Row>) =>
    `px-3 first:pl-4 last:pr-4 sm:first:pl-5 sm:last:pr-5 ${numeric ? "whitespace-nowrap text-right tabular-nums" : "text-left"} ${className}`;
  return (
    <div
      role="group"
      aria-label={label}
      tabIndex={0}
      className="relative overflow-x-auto -outline-offset-2 print:overflow-visible"
    >
      <table aria-label={label} className="w-full">
        <thead className="border-b bg-canvas text-xs text-muted">
          <tr>
            {shown.map((column, index) => (
              <th key={index} scope="col" className={`whitespace-nowrap py-2 font-medium ${cellClass(column)}`}>
                {column.header || <span className="sr-only">Actions</span>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="divide-y">
          {rows.map((row, position) => (
            <tr key={rowKey?.(row) ?? position} className="hover:bg-canvas">
              {shown.map((column, index) => (
                <td key={index} className={`py-2.5 ${cellClass(column)}`}>
                  {column.cell(row, position)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
