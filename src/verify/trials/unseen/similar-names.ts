// A name or a word that decides what the routine does must be matched whole: WALL-2 and X-WALL are not WALL.
import { messages } from "../../../base/messages/messages.ts";
import { copyEntity } from "../../../drawing/objects/copy.ts";
import { argumentsOf } from "../../run/given.ts";
import { drawingRules, selectorOf } from "../../run/scope.ts";
import { doubt, type Experiment, makesNoDifference, plainFault, survives } from "../experiment.ts";
import { type Attempt, inScope, type Lab } from "../lab.ts";
import type { Member, Profile } from "../profile.ts";
import { onEntity, type Step, withoutRules } from "../scene.ts";
import { onLayer, putOnBlock, putOnLayer, SPARE_NAME, saying } from "../steps.ts";
import { contentsOf, writtenTexts } from "./texts.ts";

/** The layer, the block name or one of the texts of an entity. */
interface Name {
  now: string;
  /** Names that hold this one, but that the routine should not take for it. */
  similar: string[];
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
    similar: similarTo(layer),
    of: (member) => member.layer,
    changedTo: (other) => onLayer(handle, other),
    situation: (other) => situations.onLayer(type, other),
  };
  const ofBlock: Name = {
    now: name,
    similar: similarTo(name),
    of: (member) => member.name,
    changedTo: (other) => onEntity(handle, (record, { drawing }) => putOnBlock(drawing, record, other)),
    situation: (other) => situations.ofBlock(type, other),
  };
  return family === "insert" ? [ofLayer, ofBlock] : [ofLayer];
}

/** Lists the source's texts that start or end with a word of the routine, as they do in all sources like it. */
function wordsOf({ lab, sources, clues }: Profile, source: Member): Name[] {
  const alike = sources.filter(({ family }) => family === source.family).map((each) => contentsOf(lab, each));
  return contentsOf(lab, source).map((now, at) => {
    const allHaveWord = (side: "startsWith" | "endsWith"): boolean =>
      clues.words.some(
        (word) => word.length > 1 && alike.every((texts) => texts[at]?.toUpperCase()[side](word.toUpperCase())),
      );
    return {
      now,
      similar: [...(allHaveWord("endsWith") ? [`${now}-2`] : []), ...(allHaveWord("startsWith") ? [`X-${now}`] : [])],
      of: (other) => contentsOf(lab, other)[at],
      changedTo: (text) => saying(source.handle, at, text),
      situation: (text) => messages().trials.situations.saying(source.type, text),
    };
  });
}

/** If an unrelated name changes how the routine treats the entity, then a name that only starts or ends like its own must too. */
function* likeUnrelated(profile: Profile, member: Member, name: Name, isDeclared: boolean): Iterable<Experiment> {
  const isPartner = profile.partners.includes(member);
  const attemptOf = (lab: Lab, step: Step): Attempt =>
    lab.attempt(...(isPartner ? [] : [member.alone]), step, profile.pointsAtEntities ? withoutRules : inScope);
  const isTreatedAsUsual = (attempt: Attempt): boolean =>
    isPartner ? profile.counts(member, attempt) : profile.takes(attempt) === member.isTaken;
  if (isTreatedAsUsual(attemptOf(profile.lab, name.changedTo(SPARE_NAME)))) return;
  for (const similar of name.similar) {
    const step = name.changedTo(similar);
    yield {
      trial: "other-names",
      situation: name.situation(similar),
      judge(lab) {
        const attempt = attemptOf(lab, step);
        // A routine that replaces a word inside a text keeps the rest of it.
        const keepsRest = writtenTexts(attempt).some((text) => /^X-|-2$/.test(String(text)));
        const isPresent = isPartner ? lab === profile.lab : !lab.absent.includes(member.handle);
        const isMistaken = !isDeclared && !keepsRest && isPresent && isTreatedAsUsual(attempt);
        const sentence = messages().trials.differences.takesAlso(name.now);
        return plainFault(attempt) ?? (isMistaken ? doubt(attempt, sentence, member.handle) : undefined);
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
    judge: (lab) =>
      lab.absent.includes(handle) ? undefined : doubt(lab.attempt(...steps), differences.skips(type), handle),
  };
}

function* ofSource(profile: Profile, source: Member, isArgument: (name: string) => boolean): Iterable<Experiment> {
  const { sources, isRuled, pointsAtEntities } = profile;
  const scope = pointsAtEntities ? withoutRules : inScope;
  const names = namesOf(source);
  for (const name of names)
    yield survives("other-names", name.situation(SPARE_NAME), source.alone, name.changedTo(SPARE_NAME), scope);
  yield* keptToLayer(profile, source, scope);
  const isDeclared =
    (isRuled && !pointsAtEntities) ||
    (profile.edits(source) && drawingRules(profile.task).some(({ select }) => /[*~]/.test(select)));
  const isShared = (name: Name): boolean =>
    sources.every((other) => other.family !== source.family || isSame(name.of(other), name.now));
  const sought = isRuled ? [] : wordsOf(profile, source).filter(({ similar }) => similar.length > 0);
  for (const name of [...names.filter((each) => isShared(each) || isArgument(each.now)), ...sought])
    yield* likeUnrelated(profile, source, name, isDeclared);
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
        yield* likeUnrelated(profile, partner, name, false);
  // The routine may also leave an entity alone because of its name, unless the fixture shows that a part of the name is enough.
  const spared = members.filter((member) => !member.isTaken && !partners.includes(member));
  for (const member of spared.filter((each) => each === spared.find(({ layer }) => layer === each.layer)))
    for (const name of namesOf(member))
      if (
        isKnown(profile, name) &&
        !spared.some((other) => other.layer !== member.layer && name.of(other)?.includes(name.now))
      )
        yield* likeUnrelated(profile, member, name, false);
}
