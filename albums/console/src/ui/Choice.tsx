interface Props {
  label: string;
  /** The text of the option that chooses nothing, whose value is empty, if there is to be one. */
  none: string | undefined;
  options: [value: string, text: string][];
  value: string;
  onChoose: (value: string) => void;
}

export function Choice({ label, none, options, value, onChoose }: Props) {
  // An option stays while it is chosen, even once nothing is left under it.
  const all = new Map(none === undefined ? options : [["", none], ...options]);
  if (!all.has(value)) all.set(value, value);
  return (
    <select aria-label={label} value={value} onChange={(event) => onChoose(event.currentTarget.value)}>
      {[...all].map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  );
}

interface SegmentsProps {
  labels: [off: string, on: string];
  isOn: boolean;
  onChange: (isOn: boolean) => void;
}

/** A choice between two lists. */
export function Segments({ labels: [off, on], isOn, onChange }: SegmentsProps) {
  return (
    <div class="segments">
      <button type="button" aria-pressed={!isOn} onClick={() => onChange(false)}>
        {off}
      </button>
      <button type="button" aria-pressed={isOn} onClick={() => onChange(true)}>
        {on}
      </button>
    </div>
  );
}
