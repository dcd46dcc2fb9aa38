import { type Cons, INNER_QUOTE, type Sym, sym, toArray, type Value } from "../values.ts";
import { isLambdaList, LAMBDA_NAME, type SpecialName } from "./shapes.ts";
import type { SpecialForm, Writer } from "./writer.ts";

/** Emits one turn of a loop. The deadline is checked here and on entering a function, which covers all slow Lisp. */
function turn(writer: Writer, form: Cons, body: Value[], result: string): void {
  writer.cover(form, 0);
  writer.body(body, result);
  writer.emit(`if(--rt.fuel<0)rt.poll(${writer.site()});`);
}

function iterate(writer: Writer, form: Cons, list: string, result: string): void {
  const [variable, , ...body] = toArray(form.cdr) as [Sym, Value, ...Value[]];
  const rest = writer.temporary();
  writer.binding([variable], [], () => {
    writer.emit(`${result}=null;for(${rest}=${list};${rest} instanceof Cons;${rest}=${rest}.cdr){`);
    writer.emit(`${writer.cell(variable)}.value=${rest}.car;`);
    turn(writer, form, body, result);
    writer.emit(`}if(${rest}!==null){rt.site=${writer.site()};throw badType("consp",${rest})}`);
  });
}

/** Makes the compiler for `and` or `or`, which in AutoLISP return T or nil, never an operand. */
function shortCircuit(stop: string, ifStopped: string, otherwise: string): SpecialForm {
  return (writer, args, result) => {
    const label = writer.label();
    writer.emit(`${label}:{`);
    for (const arg of args) {
      writer.form(arg, result);
      writer.emit(`if(${result}${stop}){${result}=${ifStopped};break ${label}}`);
    }
    writer.emit(`${result}=${otherwise}}`);
  };
}

function definition(write: (writer: Writer, name: Sym, rest: Cons, form: Cons) => string): SpecialForm {
  return (writer, args, result, form) => {
    const name = args[0] as Sym;
    const value = write(writer, name, (form.cdr as Cons).cdr as Cons, form);
    writer.emit(`${writer.cell(name)}.value=${value};${result}=${writer.constant(name)};`);
  };
}

export const SPECIAL_FORMS: Readonly<Record<SpecialName, SpecialForm>> = {
  quote: (writer, [value = null], result) => writer.emit(`${result}=${writer.literal(value)};`),
  progn: (writer, args, result) => writer.body(args, result),
  and: shortCircuit("===null", "null", "T"),
  or: shortCircuit("!==null", "T", "null"),
  defun: definition((writer, name, rest, form) => writer.lambda(name.name, rest, form)),
  "defun-q": definition((writer, _name, rest) => writer.constant(rest)),
  lambda: (writer, _args, result, form) =>
    writer.emit(`${result}=${writer.lambda(LAMBDA_NAME, form.cdr as Cons, form)};`),

  function(writer, [value = null], result) {
    if (!isLambdaList(value)) return writer.emit(`${result}=${writer.literal(value)};`);
    writer.form(value, result);
    writer.emit(`${result}=new Cons(${writer.constant(INNER_QUOTE)},new Cons(${result},null));`);
  },

  setq(writer, args, result) {
    for (let index = 0; index < args.length; index += 2) {
      writer.form(args[index + 1] as Value, result);
      writer.emit(`${writer.cell(args[index] as Sym)}.value=${result};`);
    }
  },

  if(writer, [test = null, then = null, otherwise], result, form) {
    writer.form(test, result);
    writer.emit(`if(${result}!==null){`);
    writer.cover(form, 2);
    writer.form(then, result);
    writer.emit("}else{");
    writer.cover(form, otherwise === undefined ? 0 : 3);
    writer.form(otherwise ?? null, result);
    writer.emit("}");
  },

  cond(writer, clauses, result, form) {
    const label = writer.label();
    writer.emit(`${label}:{`);
    for (const [index, clause] of clauses.entries()) {
      const [test = null, ...body] = toArray(clause);
      writer.form(test, result);
      writer.emit(`if(${result}!==null){`);
      writer.cover(form, index + 1);
      if (body.length > 0) writer.body(body, result);
      writer.emit(`break ${label}}`);
    }
    writer.emit(`${result}=null}`);
  },

  while(writer, [test = null, ...body], result, form) {
    const [untilCheck, watch] = [writer.temporary(), writer.temporary()];
    writer.emit(`${result}=null;${untilCheck}=FIRST_CHECK;${watch}=undefined;for(;;){`);
    writer.emit(`if(${writer.operand(test)}===null)break;`);
    turn(writer, form, body, result);
    const start = `rt.watchLoop(${writer.constant(form)},${writer.site()})`;
    writer.emit(`if(--${untilCheck}===0)${untilCheck}=(${watch}??=${start}).check()}${watch}?.end();`);
  },

  repeat(writer, [count = null, ...body], result, form) {
    const left = writer.temporary();
    writer.form(count, left);
    writer.emit(`if(typeof ${left}!=="number"){rt.site=${writer.site()};throw badType("fixnump:",${left})}`);
    writer.emit(`for(${result}=null;${left}>0;${left}--){`);
    turn(writer, form, body, result);
    writer.emit("}");
  },

  foreach: (writer, [, list = null], result, form) => iterate(writer, form, writer.operand(list), result),

  "vlax-for"(writer, [, collection = null], result, form) {
    const items = writer.temporary();
    writer.form(collection, items);
    writer.emit(`rt.site=${writer.site()};${items}=rt.named(${writer.cell(sym("vlax-for"))},1)(rt,${items});`);
    iterate(writer, form, items, result);
  },
};
