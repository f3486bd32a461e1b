import { render } from "preact";
import { followAddress } from "./state/navigation";
import { shareSession } from "./state/session";
import { App } from "./ui/App";

followAddress();
shareSession();
render(<App />, document.body);
