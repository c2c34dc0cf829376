import {
  blank,
  c,
  check,
  float,
  Handle,
  lending,
  linesAt,
  requireInit,
  scratch,
  textAt,
  word,
} from "./module.js";

export interface Preset {
  name: string;
  /** One sentence. */
  feel: string;
  group: string;
}

export interface Cvar {
  name: string;
  group: string;
  unit: string;
  help: string;
  /** Names for the values 0, 1, 2 and so on, if they have any. */
  choices: string[];
  value: number;
  min: number;
  max: number;
  /** A switch, a count or a choice. */
  isWhole: boolean;
  /** False if the model of these settings ignores it. */
  isRead: boolean;
}

function text(field: number) {
  return textAt(word(scratch, field));
}

/** Every built-in preset, with `default` first. */
export function presets(): Preset[] {
  requireInit();
  return Array.from({ length: c.strafelab_preset_count() }, (_, index) => {
    check(c.strafelab_preset_at(index, blank(4)));
    return { name: text(1), feel: text(2), group: text(3) };
  });
}

/** All that can be tuned. It may change between any two ticks. */
export class Settings extends Handle {
  constructor(preset = "default") {
    lending((lend) => check(c.strafelab_settings_create(lend(preset), scratch)));
    super(word(scratch), c.strafelab_settings_destroy);
  }

  /** The seconds that one step covers. */
  get tickLength(): number {
    check(c.strafelab_settings_tick_length(this.address, scratch));
    return float(scratch);
  }

  /** One cvar. Its lengths are always in units, of 0.0254 m unless a world has another scale. */
  set(name: string, value: number | boolean | string): void {
    const spelled = String(typeof value === "boolean" ? Number(value) : value);
    lending((lend) => check(c.strafelab_settings_set(this.address, lend(name), lend(spelled))));
  }

  get(name: string): number {
    lending((lend) => check(c.strafelab_settings_get(this.address, lend(name), scratch)));
    return float(scratch);
  }

  /** Applies .cfg or JSON text, such as the lab exports. Returns a warning for each thing skipped. */
  load(tuning: string, name = "tuning"): string[] {
    if (typeof tuning !== "string") throw new TypeError("a tuning is the text of its file");
    const bytes = new TextEncoder().encode(tuning);
    lending((lend) =>
      check(
        c.strafelab_settings_load(this.address, lend(bytes), bytes.length, lend(name), scratch),
      ),
    );
    return linesAt(word(scratch));
  }

  /** Every cvar, with its value, group by group. */
  cvars(): Cvar[] {
    return Array.from({ length: c.strafelab_cvar_count() }, (_, index) => {
      check(c.strafelab_cvar_at(this.address, index, blank(11)));
      return {
        name: text(1),
        group: text(2),
        unit: text(3),
        help: text(4),
        choices: text(5).match(/\S+/g) ?? [],
        value: float(scratch, 6),
        min: float(scratch, 7),
        max: float(scratch, 8),
        isWhole: word(scratch, 9) !== 0,
        isRead: word(scratch, 10) !== 0,
      };
    });
  }
}
