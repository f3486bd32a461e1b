const PATHS = {
  alert: "M12 4 2.5 20h19zM12 10v4.5M12 17.2v.1",
  audio: "M4 10v4M8 7v10M12 4v16M16 8v8M20 11v2",
  calendar: "M4 6h16v14H4zM4 10.5h16M8 3.5v4M16 3.5v4",
  check: "m5 12.5 4.5 4.5L19 7.5",
  checks: "m2 12.5 4.5 4.5L16 7.5M12 16.5l.5.5L22 7.5",
  clock: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 7.5V12l3 2",
  close: "M6 6l12 12M18 6 6 18",
  contact: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4.5 20.5a7.5 5.5 0 0 1 15 0",
  deleted: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  document: "M6 3h8l5 5v13H6zM14 3v5h5M9.5 13h6M9.5 17h4",
  down: "m6 9.5 6 6 6-6",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  flag: "M5 21V4h13l-3 4.5 3 4.5H5",
  image: "M4 4h16v16H4zM4 17l5-5 4 4 2.5-2.5L20 18M15.5 8.5v.1",
  inbox: "M3 13l3-8h12l3 8v6H3zM3 13h5l1.5 3h5l1.5-3h5",
  left: "m14.5 6-6 6 6 6",
  mosaic: "M4 4h6.5v16H4zM14 4h6v6.5h-6zM14 14h6v6h-6z",
  offline:
    "M3 3l18 18M2.5 9.5a14 14 0 0 1 3.5-2.4M11 5.5a14 14 0 0 1 10.5 4M6 13a9 9 0 0 1 4-2.3M9.5 16.3a4 4 0 0 1 5 0M12 19.5v.1",
  pause: "M9 5v14M15 5v14",
  place: "M12 21s7-6.2 7-11.5a7 7 0 0 0-14 0C5 14.8 12 21 12 21M12 7.5a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  pulse: "M3 12h4l2.5-6 5 12 2.5-6h4",
  retry: "M20 12a8 8 0 1 1-2.5-5.8L20 8.5M20 4v4.5h-4.5",
  right: "m9.5 6 6 6-6 6",
  search: "M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14M16 16l4.5 4.5",
  signOut: "M10 4H5v16h5M10 12h10M16 8l4 4-4 4",
  text: "M4 5h16v11H10l-4 4v-4H4z",
  unavailable: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M5.7 5.7l12.6 12.6",
  video: "M8 5.5v13L19 12z",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
