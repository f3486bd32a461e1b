//! Running programs that use the installed client packages.

use std::{fs, path::Path, process::Command};

use super::{Deployment, program, token};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Language {
    Python,
    TypeScript,
}

impl Language {
    /// Those whose client package is installed. In CI both must be.
    pub(crate) fn each() -> impl Iterator<Item = Self> {
        [Self::Python, Self::TypeScript].into_iter().filter(|language| program(language.variable()).is_some())
    }

    /// The bot of the README, in this language.
    pub(crate) fn example_bot(self) -> &'static str {
        match self {
            Self::Python => "examples/python/bot.py",
            Self::TypeScript => "examples/typescript/bot.ts",
        }
    }

    fn variable(self) -> &'static str {
        match self {
            Self::Python => "ALBUMD_TEST_PYTHON",
            Self::TypeScript => "ALBUMD_TEST_NODE",
        }
    }
}

impl Deployment {
    /// A command that runs a script of the checkout with a holder's token.
    ///
    /// It runs a copy in the deployment's folder, so that it can import only what is installed.
    pub(crate) fn script(&self, language: Language, path: &str, holder: &str) -> Command {
        let (installed, source) =
            (program(language.variable()).unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join(path));
        let mut copy = self.folder().join(source.file_name().unwrap());
        let mut command = match language {
            Language::Python => Command::new(installed),
            Language::TypeScript => {
                let _may_exist =
                    std::os::unix::fs::symlink(installed.join("node_modules"), self.folder().join("node_modules"));
                copy.set_extension("mts");
                let mut node = Command::new("node");
                node.args(["--import", "tsx"]);
                node
            }
        };
        if !copy.exists() {
            fs::copy(source, &copy).unwrap();
        }
        command.arg(copy).current_dir(self.folder()).env_clear().env("PATH", std::env::var_os("PATH").unwrap());
        command.env("ALBUMD_URL", format!("127.0.0.1:{}", self.albums_port)).env("ALBUMD_TOKEN", token("acme", holder));
        command
    }
}
