/** Progress goes to standard error, which leaves standard output to the report. */
export const say = (text: string): void => console.error(text);
