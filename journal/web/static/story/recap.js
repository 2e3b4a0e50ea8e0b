// The recap's preview, in which the story is also written up.

import { hasLooseWords } from "../play/box.js";
import { ready } from "../sync/erasure.js";
import "./choices.js";
import "./tools.js";
import { saveWhatWasLeft } from "./typing.js";

await ready;
saveWhatWasLeft();
document.getElementById("loose-words").hidden = !hasLooseWords();
