import { z } from "zod";
import { currentLanguage } from "./messages/messages.ts";

/** Returns the options that make zod report errors in the user's language. Errors for a model stay in English. */
export const inUserLanguage = (): z.core.ParseContext<z.core.$ZodIssue> =>
  currentLanguage() === "zh" ? { error: z.locales.zhCN().localeError } : {};
