"use client";

import type { ReactNode } from "react";
import { PageScreen } from "../ui/page-screen";
import { ActivityLog } from "./activity-log";
import { PeopleList } from "./people-list";
import { TokenList } from "./token-list";

export function TeamScreen(): ReactNode {
  return (
    <PageScreen>
      <PeopleList />
      <TokenList />
      <ActivityLog />
    </PageScreen>
  );
}
