/** Excel writes a character that XML cannot hold as `_x000D_`. */
export function unescapeText(text: string): string {
  const plain = text.includes("_x")
    ? text.replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
    : text;
  return plain.includes("\r") ? plain.replace(/\r+\n?/g, "\n") : plain;
}

/** Joins the runs of one text, without the reading aids that Japanese Excel keeps beside them. */
export class RichText {
  private text = "";
  private isPhonetic = false;

  open(name: string): void {
    if (name === "rPh") this.isPhonetic = true;
  }

  close(name: string, text: string): void {
    if (name === "rPh") this.isPhonetic = false;
    else if (name === "t" && !this.isPhonetic) this.text += text;
  }

  take(): string {
    const { text } = this;
    this.text = "";
    return unescapeText(text);
  }
}
