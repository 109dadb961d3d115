import type { LINK_CONTRACTS } from "@/lib/contracts/links";
import { changeLink, createLink, listLinks, revokeLink } from "../links/client-links";
import { linkMap, linkSummary } from "../links/link-content";
import { presentAddress, readPresentAddress } from "../present/presentations";
import type { Handlers } from "./handler";

export const LINK_HANDLERS: Handlers<keyof typeof LINK_CONTRACTS> = {
  async createLink(input, { origin, requestId }) {
    const { id, path } = await createLink(input, requestId);
    return { id, url: origin + path };
  },
  links: async () => ({ links: await listLinks() }),
  changeLink: (change, { requestId }) => changeLink(change, requestId),
  revokeLink: (link) => revokeLink(link).then(() => ({})),
  linkSummary: (input, { signal }) => linkSummary(input, signal),
  linkMap: (input, { signal }) => linkMap(input, signal),
  presentAddress: ({ query }) => presentAddress(new URLSearchParams(query)),
  readPresentAddress: ({ query }) => readPresentAddress(new URLSearchParams(query)),
};
