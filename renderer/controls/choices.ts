/** What is shown for each value. */
export type Choices = Readonly<Record<string, string>>;
