import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";

export function CopyButton({ text }: { text: string }): ReactNode {
  const [copied, setCopied] = useState<string>();
  // Browsers offer the clipboard only to secure pages.
  if (!navigator.clipboard) return null;
  return (
    <button
      type="button"
      className="button"
      onClick={() => navigator.clipboard.writeText(text).then(() => setCopied(text))}
    >
      {copied === text ? <Check /> : <Copy />} Copy
    </button>
  );
}
