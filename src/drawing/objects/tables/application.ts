// The APPID table entry, which registers an application that may attach extended data to records.
import { tableType } from "./table-type.ts";

tableType("APPID", {}, {});
