/** Puts a rule in place of the edited one, or last. A twin could only contradict it, so it takes that one's place too. */
export function putRule<Rule>(
  rules: Rule[],
  rule: Rule,
  edited: Rule | undefined,
  identify: (rule: Rule) => string,
): Rule[] {
  const kept = edited ? rules.map((other) => (other === edited ? rule : other)) : [...rules, rule];
  const isTwin = (other: Rule): boolean => identify(other) === identify(rule);
  return kept.filter((other) => !isTwin(other)).toSpliced(kept.findIndex(isTwin), 0, rule);
}
