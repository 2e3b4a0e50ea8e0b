// Every form works without these modules. They add saving in place, and keep words from being lost.

import "./play/back.js";
import { restoreBox } from "./play/box.js";
import "./choosing.js";
import { restoreDialog } from "./dialogs.js";
import { settleDoubts } from "./sync/doubts.js";
import { restore } from "./sync/drafts.js";
import { purge } from "./sync/erasure.js";
import "./play/keys.js";
import "./sync/lifts.js";
import "./play/narrowing.js";
import "./sync/pulse.js";
import "./play/quickline.js";
import "./sync/order_warning.js";
import "./sync/access.js";
import "./sync/taps.js";
import "./touches.js";
import { showUnsaved } from "./sync/unsaved.js";
import "./play/viewport.js";

// Drafts are put back only once the erased ones are gone, or the server turns out to be away.
await purge().catch(() => {});
await settleDoubts();
restore(document);
restoreBox();
restoreDialog();
showUnsaved();
