import { useEffect, useEffectEvent, useState } from "react";

/** Passes on files that are dropped or pasted anywhere in the window. Returns whether some are being dragged over it. */
export function useGivenFiles(onGiven: (files: File[]) => void): boolean {
  const [isDragging, setIsDragging] = useState(false);
  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setIsDragging(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
    if (event.type === "drop") onGiven([...event.dataTransfer.files]);
  });
  const onPaste = useEffectEvent(({ target: focused, clipboardData }: ClipboardEvent) => {
    if (
      !clipboardData ||
      (focused instanceof Element && focused.matches("input[type=text], input:not([type]), textarea"))
    )
      return;
    // A spreadsheet offers a picture of the rows too, so text comes first.
    const text = clipboardData.getData("text/plain");
    onGiven(/[\t\n]/.test(text.trim()) ? [new File([text], "Pasted rows")] : [...clipboardData.files]);
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const)
      window.addEventListener(type, (event) => onDrag(event), listening);
    window.addEventListener("paste", (event) => onPaste(event), listening);
    return () => listening.abort();
  }, []);
  return isDragging;
}
