/** A bug with a known answer. The wrong methods share more of the report's words than the right one does. */
export interface KnownBug {
  report: string;
  methods: string[];
  /** The number of the faulty method, counted from 1. Repeating one number, or counting along, gets at most two right. */
  culprit: number;
}

export const KNOWN_BUGS: readonly KnownBug[] = [
  {
    report: 'With 25 results and 10 to a page, the last page of results is never shown.',
    methods: [
      'boolean isLastPage() { return page == count() - 1; }',
      'void showPage() { view.show(results.subList(from(), to())); }',
      'int from() { return page * size; }',
      'int count() { return total / size; }',
      'int to() { return Math.min(from() + size, total); }',
      'void nextPage() { if (!isLastPage()) page++; }',
    ],
    culprit: 4,
  },
  {
    report: 'NullPointerException in greet when a user who registered as "Ann" logs in as "Ann".',
    methods: [
      'void put(User u) { byKey.put(u.name, u); }',
      'String greet(User user) { return "Hi " + user.name; }',
      'String login(String name) { return greet(find(name)); }',
      'User find(String name) { return byKey.get(key(name)); }',
      'void register(String name) { put(new User(name)); }',
      'String key(String s) { return s.toLowerCase(); }',
    ],
    culprit: 1,
  },
  {
    report: 'A session with a timeout of 30 minutes expires after 30 seconds.',
    methods: [
      'boolean isExpired() { return now() > deadline; }',
      'void setTimeout(int minutes) { this.minutes = minutes; }',
      'void touch() { deadline = now() + span(); }',
      'void expireSession() { if (isExpired()) close(); }',
      'long now() { return System.currentTimeMillis(); }',
      'long span() { return minutes * 1000L; }',
    ],
    culprit: 6,
  },
  {
    report: 'After a rename, the title bar still shows the old name of the document. After a move it is right.',
    methods: [
      'void showTitle() { titleBar.setText(title()); }',
      'String title() { return memo != null ? memo : (memo = dir + name); }',
      'void set(String n) { name = n; }',
      'void rename(String name) { set(name); showTitle(); }',
      'void move(String d) { dir = d; memo = null; showTitle(); }',
      'String documentName() { return name; }',
    ],
    culprit: 3,
  },
  {
    report: 'The high score table is sorted with the lowest score first. The highest should lead.',
    methods: [
      'List<Entry> highScores() { entries.sort(this::order); return entries; }',
      'void addScore(Entry e) { entries.add(e); }',
      'void drawTable() { highScores().forEach(table::append); }',
      'int highest() { return highScores().get(0).points; }',
      'int order(Entry a, Entry b) { return Integer.compare(a.points, b.points); }',
      'void clearScores() { entries.clear(); }',
    ],
    culprit: 5,
  },
  {
    report: 'Editing a track in the copy of a playlist also changes the original playlist.',
    methods: [
      'Playlist copy() { return new Playlist(duplicate(tracks)); }',
      'Track twin(Track t) { new Track(t.title); return t; }',
      'void editTrack(int i, String s) { tracks.get(i).title = s; }',
      'Playlist(List<Track> original) { tracks = new ArrayList<>(original); }',
      'List<Track> duplicate(List<Track> l) { return l.stream().map(this::twin).toList(); }',
      'void addTrack(Track track) { tracks.add(track); }',
    ],
    culprit: 2,
  },
  {
    report: 'ArrayIndexOutOfBoundsException in monthName when a date in December is formatted. March prints as April.',
    methods: [
      'String format(LocalDate date) { return day(date) + monthName(slot(date)); }',
      'int slot(LocalDate d) { return d.getMonthValue(); }',
      'boolean isDecember(LocalDate date) { return date.getMonthValue() == 12; }',
      'String day(LocalDate date) { return date.getDayOfMonth() + " "; }',
      'String firstMonth() { return monthName(0); }',
      'String monthName(int zeroBased) { return NAMES[zeroBased]; }',
    ],
    culprit: 2,
  },
  {
    report: 'After a few failed queries the pool has no free connection left. Successful queries do no harm.',
    methods: [
      'Connection take() { if (free.isEmpty()) throw new PoolEmpty(); return free.pop(); }',
      'void giveBack(Connection connection) { free.push(connection); }',
      'void query(String sql) { use(c -> c.execute(sql)); }',
      'void use(Job job) { var c = take(); job.run(c); giveBack(c); }',
      'void onFailedQuery(Exception e) { log.warn("Query failed", e); }',
      'int freeConnections() { return free.size(); }',
    ],
    culprit: 4,
  },
  {
    report: 'A booking from 9 to 17 is accepted although the room is already booked from 12 to 13.',
    methods: [
      'boolean clash(Slot old, Slot s) { return old.has(s.from) || old.has(s.to - 1); }',
      'void book(Slot s) { if (isBooked(s)) throw new Taken(); slots.add(s); }',
      'boolean isBooked(Slot s) { return slots.stream().anyMatch(o -> clash(o, s)); }',
      'boolean has(int hour) { return from <= hour && hour < to; }',
      'void acceptBooking(Room room, Slot s) { room.book(s); notifyGuest(); }',
      'void cancelBooking(Slot s) { slots.remove(s); }',
    ],
    culprit: 1,
  },
  {
    report: 'The same tag can be added to the tag set twice, so the list of tags has duplicates.',
    methods: [
      'void addTag(String text) { tagSet.add(new Tag(text)); }',
      'List<Tag> listTags() { return new ArrayList<>(tagSet); }',
      'public boolean equals(Object o) { return o instanceof Tag t && text.equals(t.text); }',
      'Tags() { tagSet = new HashSet<>(); }',
      'public int hashCode() { return Objects.hash(text, createdAtNanos); }',
      'void removeTag(Tag tag) { tagSet.remove(tag); }',
    ],
    culprit: 5,
  },
];
