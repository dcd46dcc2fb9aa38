import { type Catalogue, messages } from "../../base/messages/messages.ts";

/** Functions of Common Lisp, Emacs Lisp and Scheme that AutoLISP lacks, each with advice on what to use instead. */
const waysIn = (say: Catalogue["lint"]): Record<string, string> => ({
  "setf set!": say.useSetq,
  "let let* letrec destructuring-bind multiple-value-bind": say.useLocals,
  "flet labels": say.useNestedDefun,
  "defvar defparameter defconstant defconst": say.useGlobal,
  "define defmacro": say.use(["defun"]),
  dolist: say.use(["(foreach item list ...)"]),
  dotimes: say.useRepeat,
  "loop do do* for": say.use(["while", "repeat", "foreach"]),
  when: say.use(["(if test (progn ...))"]),
  unless: say.use(["(if (not test) (progn ...))"]),
  "case ecase typecase": say.use(["(cond ((= x 1) ...) (T ...))"]),
  "return return-from block throw catch break continue": say.noEarlyReturn,
  "handler-case ignore-errors unwind-protect condition-case": say.useCatchAll,
  error: say.useExit,
  "begin prog1": say.use(["progn"]),
  "format concatenate concat string-append": say.useStrcat,
  funcall: say.useApply,
  push: say.use(["(setq items (cons item items))"]),
  pop: say.useCarAndCdr,
  incf: say.use(["(setq n (1+ n))"]),
  decf: say.use(["(setq n (1- n))"]),
  "first second third fourth rest": say.use(["car", "cadr", "caddr", "cadddr", "cdr"]),
  "elt aref": say.use(["(nth index list)"]),
  "subseq substring": say.useSubstr,
  "nreverse nconc rplaca rplacd": say.noMutation,
  "make-hash-table gethash getf defstruct": say.useAssociationList,
  "mapc maplist map": say.use(["mapcar", "foreach"]),
  "reduce mapcan": say.useApplyWithMapcar,
  "sort stable-sort": say.useSort,
  "remove delete": say.use(["vl-remove"]),
  "remove-if delete-if": say.use(["vl-remove-if"]),
  "remove-if-not filter": say.use(["vl-remove-if-not"]),
  "some find-if": say.use(["vl-some", "vl-member-if"]),
  every: say.use(["vl-every"]),
  "position find": say.use(["vl-position", "member"]),
  "eql equalp string= string-equal": say.useEqual,
  "string-upcase string-downcase": say.useStrcase,
  "parse-integer string-to-number": say.use(["atoi", "atof"]),
  "write-to-string princ-to-string number-to-string": say.use(["itoa", "rtos", "vl-princ-to-string"]),
  "stringp integerp floatp functionp": say.compareType,
  consp: say.use(["vl-consp"]),
  symbolp: say.use(["vl-symbolp"]),
  mod: say.use(["rem"]),
  "evenp oddp": say.use(["(zerop (rem n 2))"]),
  plusp: say.use(["(> n 0)"]),
  "floor ceiling truncate round": say.useFix,
  tan: say.use(["(/ (sin a) (cos a))"]),
  asin: say.use(["(atan x (sqrt (- 1.0 (* x x))))"]),
  acos: say.use(["(atan (sqrt (- 1.0 (* x x))) x)"]),
  "with-open-file": say.useOpen,
});

export function dialectWay(name: string): string | undefined {
  return Object.entries(waysIn(messages().lint)).find(([names]) => ` ${names} `.includes(` ${name} `))?.[1];
}

/** Detects other Lisps' parameter markers and reader syntax, which AutoLISP would take for ordinary names. */
export function foreignSyntax(name: string, nextCharacter: string): string | undefined {
  if (/^&(optional|rest|key|body|aux)$/.test(name)) {
    return messages().lint.fixedArguments;
  }
  if (name === "#" && nextCharacter === "'") return messages().lint.useQuote;
  if (name === "`" && nextCharacter === "(") return messages().lint.noBackquote;
  return name.startsWith("#\\") ? messages().lint.noCharacters : undefined;
}
