import { render } from "preact";
import { followAddress } from "./state/navigation";
import { App } from "./ui/App";

followAddress();
render(<App />, document.body);
