import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { connect } from "./api/client";
import { explain } from "./api/errors";
import { signInFromAddress, signOut, token } from "./state/session";
import { SignIn } from "./ui/SignIn";

function Conversations({ token }: { token: string }) {
  const [lines, setLines] = useState<string[]>([]);
  useEffect(() => {
    connect(location.origin, token, () => signOut({ refused: true }))
      .albums.listConversations({})
      .then((page) => page.conversations.map(({ scope }) => scope?.conversationId ?? ""))
      .then(setLines, (error) => setLines([explain(error)]));
  }, [token]);
  return <ul>{lines.map((line) => <li key={line}>{line}</li>)}</ul>;
}

function App() {
  return token.value ? <Conversations token={token.value} /> : <SignIn />;
}

signInFromAddress();
render(<App />, document.body);
