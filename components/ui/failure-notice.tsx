import { usePathname, useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { toRefusal } from "../data/failures";
import { Notice } from "./notice";

/** Says what went wrong, if anything did. `children` are buttons or links for what to do next. */
export function FailureNotice({
  error,
  className,
  children,
}: {
  error: Error | null | undefined;
  className?: string;
  children?: ReactNode;
}): ReactNode {
  if (!error) return null;
  const { message, code } = toRefusal(error);
  return (
    <Notice className={className}>
      <p>
        {message} {code === "signed-out" && <SignInLink />}
      </p>
      {code !== "signed-out" && children}
    </Notice>
  );
}

function SignInLink(): ReactNode {
  const next = [usePathname(), String(useSearchParams())].filter(Boolean).join("?");
  return (
    <a className="link underline" href={`/sign-in?${new URLSearchParams({ next })}`}>
      Sign in
    </a>
  );
}
