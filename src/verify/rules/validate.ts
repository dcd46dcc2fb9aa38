// Rejects rules that are wrongly written. Otherwise a misspelt name would have no value, and its rule would always pass.
import { CadproofError, UsageError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { findProp, SCHEMAS } from "../../drawing/objects/index.ts";
import { kindNamed, parseSelector } from "../../drawing/selectors/index.ts";
import { RELATIONS } from "./additions.ts";
import { SEEN_FACTS } from "./facts.ts";
import { referencesIn } from "./formula.ts";
import { type Rule, resultFormula, subjectSelector } from "./schema.ts";
import { VARIABLES } from "./subjects.ts";
import { formulasIn } from "./template.ts";
import { isTypedPoint, takesText } from "./values.ts";

const refuse = (message: string): never => {
  throw new UsageError("bad-task", message);
};

export function checkName(path: string): void {
  const [name = ""] = path.split(/[.[]/);
  if (!SEEN_FACTS.includes(name) && !SCHEMAS.some((schema) => findProp(schema, name)))
    refuse(messages().rules.noName(name));
}

function checkSelector(template: string): void {
  formulasIn(template).forEach(checkFormula);
  if (template !== "selected") parseSelector(template.replace(/\{[^{}]+\}/g, "1"));
}

export function checkFormula(formula: string): void {
  const { names, selectors } = referencesIn(formula);
  for (const name of names) if (!VARIABLES.test(name)) checkName(name);
  selectors.forEach(checkSelector);
}

function checkValue([key, given]: [string, string]): void {
  if (key === "type") return void kindNamed(given);
  if (!RELATIONS.includes(key)) checkName(key);
  if (takesText(key)) formulasIn(given).forEach(checkFormula);
  else if (!isTypedPoint(given)) checkFormula(given);
}

function checkRule(rule: Rule, answers: number): void {
  const words = messages().rules;
  const selector = subjectSelector(rule);
  const changes = rule.becomes ?? rule.keeps ?? rule.removed ?? rule.open;
  if ((changes ?? rule.adds ?? rule.result ?? rule.prints ?? rule.lines ?? rule.file ?? rule.accepts) === undefined)
    refuse(words.saysNothing);
  if (rule.groupBy && changes) refuse(words.groupsCannotChange);
  if (rule.answer && rule.answer > answers) refuse(words.noSuchAnswer(rule.answer));
  if (!rule.answer !== !rule.accepts) refuse(words.needsAnswer);
  if (!selector && (changes ?? rule.where ?? rule.groupBy ?? rule.lines ?? rule.order ?? rule.everywhere))
    refuse(words.needsSubject);
  if (!rule.file && (rule.row ?? rule.heading)) refuse(words.needsFile);
  if (!rule.order && /\bindex\b/.test(formulasOfText(rule).join())) refuse(words.needsOrder);
  if (selector) checkSelector(selector);
  for (const formula of [
    rule.where,
    resultFormula(rule),
    ...(rule.order ?? []),
    ...(rule.groupBy ?? []),
    ...formulasOfText(rule),
  ])
    if (formula) checkFormula(formula);
  rule.keeps?.forEach(checkName);
  for (const values of [rule.becomes ?? {}, ...(rule.adds ?? [])]) Object.entries(values).forEach(checkValue);
}

function formulasOfText({ prints, lines, heading = [], row = [], becomes = {}, adds = [] }: Rule): string[] {
  const values = [becomes, ...adds].flatMap(Object.entries).flatMap(([key, given]) => (takesText(key) ? given : []));
  return [prints ?? "", lines ?? "", ...heading, ...row, ...values].flatMap(formulasIn);
}

/** Throws if a rule is invalid. `answers` is the number of inputs that the task gives to prompts. */
export function checkRules(rules: readonly Rule[], answers = 0): void {
  for (const [at, rule] of rules.entries()) {
    try {
      checkRule(rule, answers);
    } catch (error) {
      if (!(error instanceof CadproofError)) throw error;
      throw new UsageError("bad-task", ...messages().rules.badRule(at + 1, error.message, error.suggestion));
    }
  }
}
