export const lisp = {};
