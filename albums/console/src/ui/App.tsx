import { Code } from "@connectrpc/connect";
import { hasCode } from "albumd";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { scopeKey } from "../model/scope";
import { useConstant, WorkspaceContext } from "../state/hooks";
import { route, workspaceName } from "../state/navigation";
import { signOutIfRefused, token } from "../state/session";
import { Workspace } from "../state/workspace";
import { WorkspaceList } from "../state/workspace-list";
import { AlbumDetail } from "./AlbumDetail";
import { OfflineNotice } from "./Connection";
import { DeadJobs } from "./DeadJobs";
import { Refusal } from "./Refusal";
import { Reviews } from "./Reviews";
import { Sidebar } from "./Sidebar";
import { SignIn } from "./SignIn";
import { Status } from "./Status";
import { Timeline } from "./Timeline";
import { Workspaces } from "./Workspaces";

export function App() {
  return token.value ? <SignedIn key={token.value} bearer={token.value} /> : <SignIn />;
}

function SignedIn({ bearer }: { bearer: string }) {
  // It is there once albumd has said that the token is for all workspaces, and lasts while one of them is open.
  const [list, setList] = useState<WorkspaceList>();
  const name = workspaceName.value;
  if (list && !name) return <Workspaces list={list} />;
  return (
    <OneWorkspace
      key={name}
      bearer={bearer}
      name={name}
      onUnnamed={() => setList(new WorkspaceList(bearer))}
    />
  );
}

function OneWorkspace({ bearer, name, onUnnamed }: { bearer: string; name: string; onUnnamed: () => void }) {
  const workspace = useConstant(() => new Workspace(bearer, name));
  const showList = useConstant(() => onUnnamed);
  const [refusal, setRefusal] = useState<unknown>();

  useEffect(() => {
    const stop = new AbortController();
    workspace.run(stop.signal).catch((error) => {
      if (stop.signal.aborted) return;
      signOutIfRefused(bearer, error);
      // The first calls have no fields that could be invalid, so what they lack is a workspace.
      if (!name && hasCode(error, Code.InvalidArgument)) showList();
      else setRefusal(error);
    });
    document.title = name ? `${name} · albumd` : "albumd";
    return () => {
      stop.abort();
      document.title = "albumd";
    };
  }, [workspace, bearer, name, showList]);

  return refusal ? <Refusal error={refusal} /> : <Console workspace={workspace} />;
}

function Console({ workspace }: { workspace: Workspace }) {
  const { view, scope, until, albumId } = route.value;
  // A narrow screen has room for one pane.
  const foremost = albumId ? "detail" : view === "home" ? "sidebar" : "main";
  return (
    <WorkspaceContext.Provider value={workspace}>
      <div class="console" data-foremost={foremost}>
        <OfflineNotice isOffline={workspace.connection.value === "offline"} />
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
