// Every form works without these modules. They add saving in place, and keep words from being lost.

import "./touches.js";
import "./sync/access.js";
import "./sync/order_warning.js";
import "./sync/pulse.js";
import "./sync/undo.js";
import "./sync/unsaved.js";
import "./play/back.js";
import "./play/keys.js";
import "./play/quickline.js";
import "./play/taps.js";
import "./play/viewport.js";
