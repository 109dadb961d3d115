"use client";

import { lazy, type ReactNode } from "react";

const ReviewScreen = lazy(() => import("./review-screen"));

/** A chunk of its own, so that a link with only a map does not load it. */
export function LazyReviewScreen({ token }: { token: string }): ReactNode {
  return <ReviewScreen token={token} />;
}
