import { answerCall } from "@/server/http/answer-call";

export { answerCall as GET, answerCall as POST, answerCall as PUT, answerCall as PATCH, answerCall as DELETE };
