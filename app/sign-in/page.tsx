import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { SIGN_IN_FAILURES } from "@/lib/sign-in-failures";
import { readConfig } from "@/server/config";

export const metadata: Metadata = { title: "Sign in · Nearboard" };

export default async function SignInPage({
  searchParams,
}: {
  searchParams: Promise<{ failed?: string; next?: string }>;
}): Promise<ReactNode> {
  const { failed, next = "/" } = await searchParams;
  const { oidcIssuer, password } = readConfig();
  const [, failure] = Object.entries(SIGN_IN_FAILURES).find(([code]) => code === failed) ?? [];
  const isSwitch = failed === "not-allowed" || failed === "unverified";
  return (
    <main className="grid h-dvh place-items-center p-4">
      <div className="panel grid w-80 max-w-full gap-3 p-6">
        <h1 className="flex items-center gap-2 text-lg font-semibold tracking-tight">
          <span className="size-7 bg-[url(/icon.svg)] bg-contain" /> Nearboard
        </h1>
        {failure && <Notice>{failure}</Notice>}
        {oidcIssuer && (
          // A link, since the page's policy lets no form lead to another site.
          <a
            href={`/sign-in/company?${new URLSearchParams({ next, ...(isSwitch && { switch: "" }) })}`}
            className="button button-primary"
          >
            {isSwitch ? "Use another account" : "Sign in with your work account"}
          </a>
        )}
        {(password || !oidcIssuer) && <PasswordForm next={next} isOnlyWay={!oidcIssuer} />}
      </div>
    </main>
  );
}

function PasswordForm({ next, isOnlyWay }: { next: string; isOnlyWay: boolean }): ReactNode {
  return (
    <form method="post" action="/sign-in" className={`grid gap-3 ${isOnlyWay ? "" : "mt-1 border-t border-line pt-3"}`}>
      <label className="grid gap-1 text-muted">
        {isOnlyWay ? "Your team's password" : "Or your team's shared password"}
        <input
          // biome-ignore lint/a11y/noAutofocus: it is then all that the page holds
          autoFocus={isOnlyWay}
          name="password"
          type="password"
          required
          autoComplete="current-password"
          className="field text-ink"
        />
      </label>
      <input type="hidden" name="next" value={next} />
      <button type="submit" className={`button ${isOnlyWay ? "button-primary" : ""}`}>
        Sign in
      </button>
    </form>
  );
}
