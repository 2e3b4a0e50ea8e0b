// Every form works without these modules. They add saving in place, and keep words from being lost.

import "./back.js";
import { restoreBox } from "./box.js";
import "./choosing.js";
import { restoreDialog } from "./dialogs.js";
import { settleDoubts } from "./doubts.js";
import { restore } from "./drafts.js";
import { purge } from "./erasure.js";
import "./keys.js";
import "./lifts.js";
import "./narrowing.js";
import "./pulse.js";
import "./quickline.js";
import "./silence.js";
import "./standing.js";
import "./taps.js";
import "./touches.js";
import { showUnsaved } from "./unsaved.js";
import "./viewport.js";

// Drafts are put back only once the erased ones are gone, or the server turns out to be away.
await purge().catch(() => {});
await settleDoubts();
restore(document);
restoreBox();
restoreDialog();
showUnsaved();
