import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { connect } from "../api/client";
import { scopeKey } from "../model/scope";
import { useConstant, WorkspaceContext } from "../state/hooks";
import { route } from "../state/navigation";
import { signOut, token } from "../state/session";
import { Workspace } from "../state/workspace";
import { AlbumDetail } from "./AlbumDetail";
import { OfflineNotice } from "./Connection";
import { DeadJobs } from "./DeadJobs";
import { Reviews } from "./Reviews";
import { Sidebar } from "./Sidebar";
import { SignIn } from "./SignIn";
import { Status } from "./Status";
import { Timeline } from "./Timeline";

export function App() {
  return token.value ? <Console key={token.value} bearer={token.value} /> : <SignIn />;
}

function Console({ bearer }: { bearer: string }) {
  const workspace = useConstant(() => new Workspace(connect(location.origin, bearer, () => refuse(bearer))));
  const { view, scope, until, albumId } = route.value;

  useEffect(() => {
    const stop = new AbortController();
    void workspace.run(stop.signal).then((ending) => ending === "refused" && refuse(bearer));
    return () => stop.abort();
  }, [workspace, bearer]);

  // A narrow screen has room for one pane.
  const foremost = albumId ? "detail" : view === "home" ? "sidebar" : "main";
  return (
    <WorkspaceContext.Provider value={workspace}>
      <div class="console" data-foremost={foremost}>
        <OfflineNotice />
        <Cover when={foremost === "sidebar"} below="46rem">
          <Sidebar />
        </Cover>
        <main class="pane main">
          {view === "reviews" && <Reviews />}
          {view === "status" && <Status />}
          {view === "dead-jobs" && <DeadJobs />}
          {(view === "home" || view === "timeline") && <Timeline key={`${scopeKey(scope)} ${until}`} />}
        </main>
        <Cover when={foremost === "detail"} below="72rem">
          {albumId && <AlbumDetail key={albumId} albumId={albumId} />}
        </Cover>
      </div>
    </WorkspaceContext.Provider>
  );
}

/** A pane that covers the main one in a narrow window, as layout.css has it, is then the page's main content. */
function Cover({ when, below, children }: { when: boolean; below: string; children: ComponentChildren }) {
  const media = useConstant(() => matchMedia(`(width < ${below})`));
  const [isNarrow, setNarrow] = useState(media.matches);
  useEffect(() => {
    media.onchange = ({ matches }) => setNarrow(matches);
    return () => {
      media.onchange = null;
    };
  }, [media]);
  return (
    <div class="cover" role={when && isNarrow ? "main" : undefined}>
      {children}
    </div>
  );
}

/** A late refusal of an earlier token must not end the session that replaced it. */
function refuse(bearer: string): void {
  if (token.peek() === bearer) signOut({ refused: true });
}
