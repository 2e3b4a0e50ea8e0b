// Every form works without these modules. They add saving in place, and keep words from being lost.

import { restore } from "./drafts.js";
import { purge } from "./erasure.js";
import "./keys.js";
import "./pulse.js";
import "./quickline.js";
import "./sheets.js";
import "./touches.js";

// Drafts are put back only once the erased ones are gone, or the server turns out to be away.
await purge().catch(() => {});
restore(document);
