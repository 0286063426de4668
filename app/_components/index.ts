// Charts are imported from ./charts, so that pages without one do not load the charting library.
export { ActionForm, SubmitButton } from "./action-form";
export type { ActionResult, FormAction } from "./action-result";
export { Button, ButtonLink, TextLink } from "./button";
export { Code, CodeBlock, CopyButton, Hash } from "./code";
export { ConfirmDialog, FormDialog } from "./dialog";
export { Checkbox, Choices, FieldRow, SelectField, TextArea, TextField, type Choice } from "./fields";
export { Facts, Meter, Stat, Stats, type Fact } from "./figures";
export { FilterBar, Pager } from "./filters";
export { AutoRefresh, JobProgress, PrintButton } from "./live";
export { Actions, Columns, Lead, PageHeader, Section } from "./page-parts";
export { REASON_COLORS, ReasonBadge } from "./reason-badge";
export { Badge, Callout, EmptyState, type Tone } from "./status";
export { Table, type Column } from "./table";
export { Tabs } from "./tabs";
export { Time, useTimeZone } from "./time";
