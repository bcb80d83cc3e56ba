// What the scripts use of jackhigh_play.protocol and jackhigh.scene, under the same names.
// A test checks each interface against its Python class. `Body` is taken, so it is `SceneBody`.

type Side = "a" | "b";
type Point = number[];
type Texture = "plain" | "stripes" | "gravel" | "leaves" | "planks";
type BySide<T> = Record<Side, T>;

interface Area {
  low: Point;
  high: Point;
  colour: string;
  z: number;
  texture: Texture;
  grain: number;
}
interface Box {
  low: Point;
  high: Point;
  colour: string;
  texture: Texture;
}
interface Line {
  points: Point[];
  colour: string;
  width: number;
}
interface Marker {
  kind: string;
  at: Point;
  radius: number;
  text: string;
  colour: string;
}
interface Camera {
  name: string;
  eye: Point;
}
interface GroundMap {
  low: Point;
  high: Point;
  height: number[][];
}
interface Preview {
  path: Point[];
  markers: Marker[];
}
interface SceneBody {
  id: string;
  side: Side | null;
  at: Point;
  radius: number;
  colour: string;
  finish: string;
  width: number;
  grooves: number;
  marked_face: boolean;
  chalked: boolean;
  attitude: number[];
}
interface Scene {
  low: Point;
  high: Point;
  origin: Point;
  focus: Point;
  reach: number;
  areas: Area[];
  boxes: Box[];
  lines: Line[];
  markers: Marker[];
  bodies: SceneBody[];
  cameras: Camera[];
  sky: string;
  slopes: GroundMap | null;
  wind: Point | null;
  weather: string;
}
type _Changes = Partial<Omit<SeatView, "type">> & { type: "changes" };

interface _SentScene {
  scene: Scene;
  place: number;
  ground?: [GroundMap | null, Marker[]];
}
interface Motion {
  bodies: SceneBody[];
  times: number[];
  centres: Point[][];
  attitudes: number[][][];
  visible: boolean[][];
}

interface Verdict {
  rule: string;
  text: string;
}
interface End {
  result: string;
  side: Side | null;
  points: number;
  other_points: number;
  doubled: Side[];
  part: string;
}
interface Tape {
  start: Point;
  end: Point;
  text: string;
  side: Side | null;
}
interface Swing {
  marks: number[];
  presses: number[];
}
interface Heading {
  sport: string;
  sides: Side[];
  names: BySide<string>;
  balls_each: number;
}
interface Gap {
  side: Side | null;
  distance: string;
  counts: boolean;
  remark: string;
}
interface CloseMeasure {
  tapes: Tape[];
  spots: Point[];
}
interface Board {
  scene: Scene;
  tapes: Tape[];
  counting: string[];
  gaps: Gap[] | null;
  close: CloseMeasure | null;
  score: BySide<number>;
  in_hand: BySide<number>;
  up: Side | null;
  title: string;
  stage: string;
  goal: string;
  lie: string;
  stakes: string;
  standing: Partial<BySide<string>>;
  why: Verdict;
  card: End[];
  time_up: boolean;
}
interface Play {
  motion: Motion | null;
  commentary: Verdict[];
  figures: string;
  remark: string;
  banner: string;
  side: Side | null;
  ends: boolean;
  beats: number;
}
interface Prompt {
  side: Side | null;
  lead: string;
  text: string;
  why: Verdict | null;
}
interface Oval {
  centre: Point;
  axes: Point[];
}
interface Trace {
  side: Side;
  ran: Point[];
  expected: Point[];
}
interface Dial {
  label: string;
  value: string;
  help: string;
  choices: string[];
}
interface ShotInHand {
  title: string;
  dials: Dial[];
  figures: string[][];
  objection: string;
  thrown: boolean;
  target: Point | null;
  preview: Preview | null;
  scatter: Oval | null;
  earlier: Trace[];
  own_trace: Point[] | null;
  placed: Scene | null;
  swing: Swing | null;
}
interface OthersShot {
  title: string;
  target: Point | null;
  path: Point[];
}
interface MenuItem {
  label: string;
  command: string;
  values?: number[];
  value?: string;
  help?: string;
  question?: string;
}
interface Attendee {
  side: Side;
  name: string;
  own: boolean;
  presence: string;
  wants_rematch: boolean;
}
interface CompanyView {
  people: Attendee[];
  watching: number;
  remarks: string[];
  either_release: boolean;
}
interface Rerun {
  prompt: Prompt;
  before: Board;
  after: Board;
  play: Play;
}
interface Note {
  heading: string;
  text: string;
  task: string;
  controls: string;
}
interface Feel {
  swing: Swing;
  words: string;
  tone: string;
}
interface Score {
  figure: number | null;
  unit: string;
  news: string[];
  remark: string;
  line: string;
}
interface Sheet {
  title: string;
  points: number[];
  count: number;
  most: number;
  aim: string;
  task: string;
  words: string;
  remark: string;
  banner: string;
  result: Score | null;
}
interface Opening {
  heading: Heading;
  commentary: Verdict[];
}
interface SeatView {
  type: "view";
  turn: number;
  heard: number;
  seated: boolean;
  stage: string;
  board: Board;
  prompt: Prompt;
  commands: Record<string, string>;
  menu: MenuItem[];
  shot: ShotInHand | null;
  theirs: OthersShot | null;
  company: CompanyView | null;
  note: Note | null;
  sheet: Sheet | null;
  timed: boolean;
  swing: Swing | null;
  lag: number;
  feel: Feel | null;
  seconds_left: number | null;
  opening: Opening | null;
  news: string;
  play: Play | null;
  wait: number | null;
}
interface Alert {
  type: "alert";
  text: string;
  severity: string;
  speaker: Side | null;
}

interface Command {
  type: "command";
  number: number;
  turn: number;
  name: string;
  values: number[];
}
interface Invitation {
  type: "invitation";
  to: string;
  title: string;
  about: string;
  name: string;
  either_release: boolean;
}
interface Welcome {
  type: "welcome";
  to: string;
  game: string;
  member: boolean;
  resumed: boolean;
  connection: string;
}
interface Refusal {
  type: "refusal";
  reason: string;
  final: boolean;
}
interface Beat {
  type: "beat";
}
interface GameRecord {
  type: "record";
  lines: string;
}
interface Moments {
  type: "moments";
  shots: Rerun[];
}
interface GameSummary {
  link: string;
  sport: string;
  names: BySide<string>;
  score: BySide<number>;
  words: string;
  your_turn: boolean;
  finished: boolean;
  may_decline: boolean;
}
interface Clubmate {
  id: number;
  name: string;
  here: boolean;
}
interface Character {
  level: number;
  name: string;
  about: string;
  usual: boolean;
}
interface GameLength {
  id: string;
  title: string;
  about: string;
}
interface Rung {
  name: string;
  rating: number;
  provisional: boolean;
  games: number;
  own: boolean;
}
interface DailyScore {
  name: string;
  score: number;
  points: number[];
  auto: boolean;
  own: boolean;
}
interface ClubSport {
  id: string;
  title: string;
  lengths: GameLength[];
  characters: Character[];
  ladder: Rung[];
  daily: string;
  daily_most: number;
  scores: DailyScore[];
}
interface ClubView {
  type: "club";
  name: string;
  others: Clubmate[];
  own_games: GameSummary[];
  to_watch: GameSummary[];
  sports: ClubSport[];
}
interface Challenged {
  type: "challenged";
  link: string;
}
interface DeviceLink {
  type: "device";
  url: string;
  squares: string[];
}

type FromHost =
  | Invitation
  | Welcome
  | Refusal
  | Beat
  | SeatView
  | Alert
  | GameRecord
  | Moments
  | ClubView
  | Challenged
  | DeviceLink;
