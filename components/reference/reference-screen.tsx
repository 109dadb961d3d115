"use client";

import type { ReactNode } from "react";
import type { ApiReference, CallReference } from "@/lib/api-reference";
import { PageScreen } from "../ui/page-screen";
import { FieldList } from "./field-list";

export function ReferenceScreen({ reference: { calls, failures } }: { reference: ApiReference }): ReactNode {
  return (
    <PageScreen>
      <section className="panel space-y-3 p-4">
        <h2 className="text-lg font-semibold tracking-tight">HTTP API</h2>
        <p>
          The same answers as the map, with the same limits. Where there is a sign-in, send <code>NEARBOARD_TOKEN</code>{" "}
          as a bearer token. Client generators can read{" "}
          <a className="link underline" href="/api/v1/openapi.json">
            openapi.json
          </a>
          , and chat assistants can run <code>nearboard mcp</code>.
        </p>
        <nav aria-label="Calls" className="grid gap-x-6 sm:grid-cols-2">
          {calls.map(({ id, summary, method, path }) => (
            <a
              key={id}
              href={`#${id}`}
              className="flex items-baseline justify-between gap-x-3 border-t border-line py-1.5 max-lg:flex-col"
            >
              <span className="link">{summary}</span>
              <code className="text-xs whitespace-nowrap text-muted">
                {method} {path}
              </code>
            </a>
          ))}
        </nav>
      </section>
      {calls.map((call) => (
        <Call key={call.id} call={call} />
      ))}
      <section className="panel space-y-2 p-4">
        <h2 className="text-base font-semibold tracking-tight">Failures</h2>
        <p>
          Each is <code>{'{"error": {"message": "…", "code": "…"}}'}</code>, with a message fit to show.
        </p>
        <dl className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-1">
          {Object.entries(failures).map(([status, meaning]) => (
            <div key={status} className="contents">
              <dt className="font-mono font-semibold">{status}</dt>
              <dd className="text-muted">{meaning}</dd>
            </div>
          ))}
        </dl>
      </section>
    </PageScreen>
  );
}

function Call({ call }: { call: CallReference }): ReactNode {
  return (
    <section id={call.id} aria-label={call.summary} className="panel scroll-mt-3 space-y-3 p-4">
      <h2 className="flex flex-wrap items-baseline justify-between gap-x-3 text-base font-semibold tracking-tight">
        {call.summary}
        <code className="rounded-md bg-accent-wash px-2 py-0.5 text-xs text-accent">
          {call.method} {call.path}
        </code>
      </h2>
      <p>{call.description}</p>
      <pre className="rounded-md bg-sunken p-3 text-xs wrap-anywhere whitespace-pre-wrap select-all">
        {call.example}
      </pre>
      <div className="grid gap-x-8 gap-y-3 md:grid-cols-2">
        {call.input.length > 0 && (
          <div>
            <h3 className="eyebrow">{call.inputTitle}</h3>
            <FieldList fields={call.input} isInput />
          </div>
        )}
        <div>
          <h3 className="eyebrow">Answer</h3>
          {call.output ? <FieldList fields={call.output} isInput={false} /> : <p className="py-1.5">A file.</p>}
        </div>
      </div>
    </section>
  );
}
