import { FileUp } from "lucide-react";
import type { ReactNode } from "react";
import { useChooseFile } from "./importer";

export function ImportButton({ className }: { className: string }): ReactNode {
  const chooseFile = useChooseFile();
  return (
    <button type="button" className={className} onClick={() => chooseFile()}>
      <FileUp className="size-3.5" /> Import a file
    </button>
  );
}
