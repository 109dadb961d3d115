import { answerCall } from "@/server/api/answer-call";

export { answerCall as GET, answerCall as POST, answerCall as PUT, answerCall as PATCH, answerCall as DELETE };
