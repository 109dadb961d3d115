import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";

export const metadata: Metadata = { title: "Sign in · Nearboard" };

export default async function SignInPage({
  searchParams,
}: {
  searchParams: Promise<{ failed?: string; next?: string }>;
}): Promise<ReactNode> {
  const { failed, next = "/" } = await searchParams;
  return (
    <main className="grid h-dvh place-items-center p-4">
      <form method="post" action="/sign-in" className="panel grid w-80 max-w-full gap-3 p-6">
        <h1 className="flex items-center gap-2 text-lg font-semibold tracking-tight">
          <span className="size-7 bg-[url(/icon.svg)] bg-contain" /> Nearboard
        </h1>
        {failed && (
          <Notice>
            {failed === "limited" ? "Too many wrong guesses. Wait five minutes." : "That is not the password."}
          </Notice>
        )}
        <label className="grid gap-1 text-muted">
          Your team's password
          <input
            // biome-ignore lint/a11y/noAutofocus: it is all that the page holds
            autoFocus
            name="password"
            type="password"
            required
            autoComplete="current-password"
            className="field text-ink"
          />
        </label>
        <input type="hidden" name="next" value={next} />
        <button type="submit" className="button button-primary">
          Sign in
        </button>
      </form>
    </main>
  );
}
