// A name or a word that decides what the routine does must be matched whole: WALL-2 and X-WALL are not WALL.
import { messages } from "../../../base/messages/messages.ts";
import { copyEntity } from "../../../drawing/objects/copy.ts";
import { argumentsOf } from "../../run/given.ts";
import { drawingRules, selectorOf } from "../../run/scope.ts";
import { doubt, type Experiment, faultOrDoubt, makesNoDifference, survives } from "../experiment.ts";
import { type Attempt, inScope, type Lab } from "../lab.ts";
import type { Member, Profile } from "../profile.ts";
import { onEntity, type Step, withoutRules } from "../scene.ts";
import { onLayer, putOnBlock, putOnLayer, SPARE_NAME, saying } from "../steps.ts";
import { contentsOf, writtenTexts } from "./texts.ts";

/** The layer, the block name or one of the texts of an entity. */
interface Name {
  now: string;
  /** Gives the corresponding layer, block name or text of another entity. */
  of(member: Member): string | undefined;
  changedTo(name: string): Step;
  situation(name: string): string;
}

const isSame = (a: unknown, b: unknown): boolean => String(a).toUpperCase() === String(b).toUpperCase();

const similarTo = (name: string): string[] => [`${name}-2`, `X-${name}`];

function namesOf({ handle, type, family, layer, name }: Member): Name[] {
  const { situations } = messages().trials;
  const ofLayer: Name = {
    now: layer,
    of: (member) => member.layer,
    changedTo: (other) => onLayer(handle, other),
    situation: (other) => situations.onLayer(type, other),
  };
  const ofBlock: Name = {
    now: name,
    of: (member) => member.name,
    changedTo: (other) => onEntity(handle, (record, { drawing }) => putOnBlock(drawing, record, other)),
    situation: (other) => situations.ofBlock(type, other),
  };
  return family === "insert" ? [ofLayer, ofBlock] : [ofLayer];
}

const wordsOf = (lab: Lab, source: Member): Name[] =>
  contentsOf(lab, source).map((now, at) => ({
    now,
    of: (other) => contentsOf(lab, other)[at],
    changedTo: (text) => saying(source.handle, at, text),
    situation: (text) => messages().trials.situations.saying(source.type, text),
  }));

/** If the names of all sources like this one start with a word of the routine, text is added before the name; if they end with one, after it. */
function pastSharedWord({ sources, clues }: Profile, source: Member, name: Name): string[] {
  const names = sources.flatMap((each) => (each.family === source.family ? String(name.of(each)).toUpperCase() : []));
  const allHaveWord = (side: "startsWith" | "endsWith"): boolean =>
    clues.words.some((word) => word.length > 1 && names.every((each) => each[side](word.toUpperCase())));
  return similarTo(name.now).filter((similar) => allHaveWord(similar.startsWith(name.now) ? "endsWith" : "startsWith"));
}

/** Where the user selects the entities, their choice decides what may change, and neither `mayChange` nor the rules can judge. */
const scopeOf = ({ fixture }: Profile): Step =>
  fixture.selection.length > 0 || fixture.given.some(({ kind }) => kind === "selection") ? withoutRules : inScope;

/** If an unrelated name changes how the routine treats the entity, then a name that only starts or ends like its own must too. */
function* likeUnrelated(
  profile: Profile,
  member: Member,
  name: Name,
  tried = similarTo(name.now),
  isDeclared = false,
): Iterable<Experiment> {
  const isPartner = profile.partners.includes(member);
  const attemptOf = (lab: Lab, step: Step): Attempt =>
    lab.attempt(...(isPartner ? [] : [member.alone]), step, scopeOf(profile));
  const isTreatedAsUsual = (attempt: Attempt): boolean =>
    isPartner ? profile.counts(member, attempt) : profile.takes(attempt) === member.isTaken;
  if (isTreatedAsUsual(attemptOf(profile.lab, name.changedTo(SPARE_NAME)))) return;
  for (const similar of tried) {
    const step = name.changedTo(similar);
    yield {
      trial: "other-names",
      situation: name.situation(similar),
      judge(lab) {
        const attempt = attemptOf(lab, step);
        // A routine that replaces a word inside a text keeps the rest of it.
        const keepsRest = writtenTexts(attempt).some((text) => /^X-|-2$/.test(String(text)));
        const isPresent = isPartner ? lab === profile.lab : lab.has(member.handle);
        const isMistaken = !isDeclared && !keepsRest && isPresent && isTreatedAsUsual(attempt);
        const sentence = messages().trials.differences.takesAlso(name.now);
        return faultOrDoubt(attempt, isMistaken, sentence, member.handle);
      },
    };
  }
}

/** Puts a copy on another layer on top, where a routine that picks by a point would find it first. */
const covered = (handle: string): Step =>
  onEntity(handle, (record, { drawing }) => putOnLayer(drawing, copyEntity(drawing, record), SPARE_NAME));

/** A routine that keeps to one layer must ignore a copy on another. The fixture or `mayChange` must show that it is meant to. */
function* keptToLayer(profile: Profile, source: Member, scope: Step): Iterable<Experiment> {
  const { situations, differences } = messages().trials;
  const { handle, alone, type, family, name } = source;
  const steps = [alone, onLayer(handle, SPARE_NAME), scope];
  if (profile.takes(profile.lab.attempt(...steps))) return;
  yield makesNoDifference("other-names", situations.covered(type), [covered(handle), withoutRules], {}, [alone]);
  const isShown = profile.members.some(
    (other) => !other.isTaken && other.name === name && other.layer !== source.layer,
  );
  const isDeclared = drawingRules(profile.task).some((rule) =>
    selectorOf(rule).terms.some(({ clauses }) => clauses.some((clause) => clause.name === "layer")),
  );
  // Requests name the layer of other entities so often that its absence from mayChange says little.
  if (
    family !== "insert" ||
    profile.isRuled ||
    !profile.task.mayChange ||
    !profile.edits(source) ||
    isShown ||
    isDeclared
  )
    return;
  yield {
    trial: "other-names",
    situation: situations.onLayer(type, SPARE_NAME),
    judge: (lab) => (!lab.has(handle) ? undefined : doubt(lab.attempt(...steps), differences.skips(type), handle)),
  };
}

function* ofSource(profile: Profile, source: Member, isArgument: (name: string) => boolean): Iterable<Experiment> {
  const { lab, sources, isRuled } = profile;
  const scope = scopeOf(profile);
  const names = namesOf(source);
  for (const name of names)
    yield survives("other-names", name.situation(SPARE_NAME), source.alone, name.changedTo(SPARE_NAME), scope);
  yield* keptToLayer(profile, source, scope);
  const isDeclared =
    (isRuled && scope === inScope) ||
    (profile.edits(source) && drawingRules(profile.task).some(({ select }) => /[*~]/.test(select)));
  const isShared = (name: Name): boolean =>
    sources.every((other) => other.family !== source.family || isSame(name.of(other), name.now));
  for (const name of [...names, ...(isRuled ? [] : wordsOf(lab, source))]) {
    const isWhole = names.includes(name) && (isShared(name) || isArgument(name.now));
    const tried = isWhole ? similarTo(name.now) : pastSharedWord(profile, source, name);
    if (tried.length > 0) yield* likeUnrelated(profile, source, name, tried, isDeclared);
  }
}

/** Whether the routine's code or its answers hold this very name. */
const isKnown = ({ clues }: Profile, { now }: Name): boolean => clues.words.some((word) => isSame(word, now));

export function* similarNames(profile: Profile): Iterable<Experiment> {
  const { members, partners, fixture } = profile;
  const isArgument = (name: string): boolean => argumentsOf(fixture.run).some((each) => isSame(each, name));
  const named = profile.specimens(1, ({ handle, name }) => !profile.picked.includes(handle) && isArgument(name));
  for (const source of named.length > 0 ? named : profile.oneOfEachFamily) yield* ofSource(profile, source, isArgument);
  if (profile.isRuled || profile.pointsAtEntities) return;
  for (const partner of partners.slice(0, 1))
    for (const name of namesOf(partner))
      if (partners.every((other) => other.type !== partner.type || name.of(other) === name.now))
        yield* likeUnrelated(profile, partner, name);
  // The routine may also leave an entity alone because of its name, unless the fixture shows that a part of the name is enough.
  const spared = members.filter((member) => !member.isTaken && !partners.includes(member));
  for (const member of spared.filter((each) => each === spared.find(({ layer }) => layer === each.layer)))
    for (const name of namesOf(member))
      if (
        isKnown(profile, name) &&
        !spared.some((other) => other.layer !== member.layer && name.of(other)?.includes(name.now))
      )
        yield* likeUnrelated(profile, member, name);
}
