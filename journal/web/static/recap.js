// The recap's preview, in which the story is also written up.

import { hasLooseWords } from "./box.js";
import { purge } from "./erasure.js";
import "./writing/choices.js";
import "./writing/tools.js";
import { saveWhatWasLeft } from "./writing/typing.js";

await purge().catch(() => {});
saveWhatWasLeft();
document.getElementById("loose-words").hidden = !hasLooseWords();
