import type { QuizBug } from './quiz-bug';

export const MEDIUM_BUGS: readonly QuizBug[] = [
  {
    id: 'last-page',
    grade: 'medium',
    report: `The last page of search results is never shown
With 25 results and 10 to a page, "Next" is greyed out on the second page. With 30 results all three pages can be reached.`,
    methods: {
      'Pager.isLastPage()': `boolean isLastPage() {
    return page >= count() - 1;
}`,
      'Pager.count()': `int count() {
    if (total == 0) return 1;
    return total / size;
}`,
      'ResultsView.showPage()': `void showPage() {
    table.show(results.subList(pager.from(), pager.to()));
    next.setEnabled(!pager.isLastPage());
    previous.setEnabled(pager.from() > 0);
}`,
      'Pager.to()': `int to() {
    return Math.min(from() + size, total);
}`,
      'Pager.nextPage()': `void nextPage() {
    if (!isLastPage()) page++;
}`,
    },
    bystanders: {
      'SearchBox.clear()': `void clear() {
    field.setText("");
    field.requestFocus();
}`,
      'Result.highlight(String)': `String highlight(String word) {
    return text.replace(word, "<b>" + word + "</b>");
}`,
      'Theme.greyedOut(Color)': `static Color greyedOut(Color color) {
    return new Color(color.getRed(), color.getGreen(), color.getBlue(), 96);
}`,
      'SearchHistory.last()': `Optional<String> last() {
    return Optional.ofNullable(queries.peekLast());
}`,
    },
    culprit: 'Pager.count()',
    findings: {
      'Pager.isLastPage()': 'It subtracts 1 from the count, so it calls the page before the last one the last.',
      'Pager.count()': 'The division rounds down, so a last page that is not full is not counted.',
      'Pager.to()': 'The minimum cuts off the results that do not fill a whole page.',
    },
  },
  {
    id: 'stale-title',
    grade: 'medium',
    report: `Title bar keeps the old name after a rename
Rename an open document and the title bar still shows the name from before. After moving it to another folder the title is right.`,
    methods: {
      'Window.showTitle()': `void showTitle() {
    titleBar.setText(document.title() + (document.isDirty() ? " *" : ""));
}`,
      'Window.rename(String)': `void rename(String name) {
    if (name.isBlank()) throw new IllegalArgumentException("A document needs a name");
    document.relabel(name.strip());
    showTitle();
}`,
      'Document.title()': `String title() {
    if (memo == null) {
        memo = label + " - " + folder.getFileName();
    }
    return memo;
}`,
      'Document.relabel(String)': `void relabel(String text) {
    store.move(folder.resolve(label), folder.resolve(text));
    label = text;
}`,
      'Document.moveTo(Path)': `void moveTo(Path target) {
    store.move(folder.resolve(label), target.resolve(label));
    folder = target;
    memo = null;
}`,
    },
    bystanders: {
      'TitleBar.setFont(Font)': `void setFont(Font font) {
    text.setFont(font.deriveFont(Font.BOLD));
    repaint();
}`,
      'Folder.size()': `long size() {
    return documents.stream().mapToLong(Document::bytes).sum();
}`,
      'OpenDialog.accepts(Path)': `boolean accepts(Path file) {
    return Files.isDirectory(file) || file.toString().endsWith(".txt");
}`,
      'Menu.renameShortcut()': `KeyStroke renameShortcut() {
    return KeyStroke.getKeyStroke(KeyEvent.VK_F2, 0);
}`,
    },
    culprit: 'Document.relabel(String)',
    findings: {
      'Window.rename(String)': 'It draws the title before the document has taken its new name.',
      'Document.relabel(String)': 'It changes the label and leaves the remembered title in place.',
      'Document.moveTo(Path)': 'It sets the memo to null, which loses the name that was given last.',
    },
  },
  {
    id: 'pool-leak',
    grade: 'medium',
    report: `Pool runs out of connections overnight
java.lang.IllegalStateException: no free connection in the pool
    at Pool.take(Pool.java:31)
It happens only on nights when the log also has failed queries. A restart helps.`,
    methods: {
      'Pool.take()': `synchronized Connection take() {
    if (free.isEmpty()) {
        throw new IllegalStateException("no free connection in the pool");
    }
    return free.pop();
}`,
      'Pool.giveBack(Connection)': `synchronized void giveBack(Connection connection) {
    free.push(connection.isBroken() ? opener.open() : connection);
}`,
      'Database.with(Job)': `<T> T with(Job<T> job) throws SQLException {
    Connection c = source.take();
    T result = job.run(c);
    source.giveBack(c);
    return result;
}`,
      'Reports.runNightly()': `void runNightly() {
    for (String query : queries) {
        try {
            archive.add(database.with(c -> c.execute(query)));
        } catch (SQLException e) {
            log.warn("Query failed: " + query, e);
        }
    }
}`,
      'Pool.fill(int)': `synchronized void fill(int connections) {
    while (free.size() < connections) free.push(opener.open());
}`,
    },
    bystanders: {
      'Pool.toString()': `public String toString() {
    return "Pool with " + free.size() + " free connections";
}`,
      'ConnectionSettings.url()': `String url() {
    return "jdbc:postgresql://" + host + ":" + port + "/" + database;
}`,
      'QueryLog.format(String, long)': `static String format(String query, long millis) {
    return millis + " ms: " + query.strip();
}`,
      'RestartButton.label()': `String label() {
    return messages.get(isRunning ? "restart" : "start");
}`,
    },
    culprit: 'Database.with(Job)',
  },
  {
    id: 'double-booking',
    grade: 'medium',
    report: `A room can be booked twice
A booking from 9 to 17 is accepted although the room is already booked from 12 to 13. One from 12 to 14 is refused, as it should be.`,
    methods: {
      'Calendar.clash(Slot, Slot)': `static boolean clash(Slot old, Slot wanted) {
    return old.has(wanted.from) || old.has(wanted.to - 1);
}`,
      'Room.book(Slot)': `synchronized void book(Slot slot) {
    if (isBooked(slot)) throw new AlreadyBooked(name, slot);
    bookings.add(slot);
}`,
      'Room.isBooked(Slot)': `boolean isBooked(Slot slot) {
    return bookings.stream().anyMatch(old -> Calendar.clash(old, slot));
}`,
      'Slot.has(int)': `boolean has(int hour) {
    return from <= hour && hour < to;
}`,
      'Desk.acceptBooking(Request)': `void acceptBooking(Request request) {
    Room room = rooms.get(request.room());
    room.book(new Slot(request.from(), request.to()));
    mail.confirm(request);
}`,
    },
    bystanders: {
      'Room.hashCode()': `public int hashCode() {
    return name.hashCode();
}`,
      'BookingMail.subject(Request)': `String subject(Request request) {
    return "Your booking of " + request.room();
}`,
      'Rooms.withSeats(int)': `List<Room> withSeats(int least) {
    return all.stream().filter(room -> room.seats() >= least).toList();
}`,
      'Terms.accept(User)': `void accept(User user) {
    accepted.put(user.id(), clock.instant());
}`,
    },
    culprit: 'Calendar.clash(Slot, Slot)',
    findings: {
      'Calendar.clash(Slot, Slot)': 'It tests only the two ends of the new slot, and misses one that encloses the old.',
      'Room.isBooked(Slot)': 'It passes the two slots in the wrong order and stops at the first booking.',
      'Slot.has(int)': 'It leaves out the last hour, so the booking that ends at 13 is not seen.',
    },
  },
];
