/** Why a sign-in failed. Only the code goes in the page's address, so that a link cannot put words on the page. */
export const SIGN_IN_FAILURES = {
  wrong: "That is not the password.",
  limited: "Too many wrong guesses. Wait five minutes.",
  "not-allowed": "That account is not among those that may use Nearboard. Use another, or ask an admin to add it.",
  unverified: "Your company's sign-in did not vouch for that account's email address. Use another, or ask an admin.",
  declined: "The sign-in was cancelled, or your company's sign-in declined it.",
  expired: "That sign-in took too long, or began in another browser. Try again.",
  provider: "Your company's sign-in did not answer as it should. Try again. The server's log has the details.",
};
export type SignInFailure = keyof typeof SIGN_IN_FAILURES;
