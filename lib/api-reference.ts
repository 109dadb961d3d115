export interface FieldReference {
  name: string;
  type: string;
  isRequired: boolean;
  description: string;
  /** Those of an object, or of each object in a list. */
  fields: FieldReference[];
}

export interface CallReference {
  id: string;
  method: string;
  path: string;
  summary: string;
  description: string;
  inputTitle: string;
  input: FieldReference[];
  /** Undefined for a file. */
  output: FieldReference[] | undefined;
  /** A shell command. */
  example: string;
}

export interface ApiReference {
  calls: CallReference[];
  failures: Record<string, string>;
}
