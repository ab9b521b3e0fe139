import type { QuizBug } from './quiz-bug';

export const EASY_BUGS: readonly QuizBug[] = [
  {
    id: 'cart-total',
    grade: 'easy',
    report: `The first item of the cart is not charged
With a book for 12 and a pen for 3 in the cart, the total is 3. It should be 15.`,
    methods: {
      'Cart.clear()': `void clear() {
    items.clear();
    coupon = null;
}`,
      'Cart.add(Item)': `void add(Item item) {
    Objects.requireNonNull(item, "item");
    items.add(item);
}`,
      'Cart.total()': `int total() {
    int sum = 0;
    for (int i = 1; i < items.size(); i++) {
        sum += items.get(i).price();
    }
    return sum;
}`,
      'Receipt.print(Cart)': `void print(Cart cart) {
    for (Item item : cart.items()) {
        out.println(item.name() + " " + item.price());
    }
    out.println("Total " + cart.total());
}`,
      'Cart.firstItem()': `Optional<Item> firstItem() {
    return items.isEmpty() ? Optional.empty() : Optional.of(items.get(0));
}`,
    },
    bystanders: {
      'Cart.toString()': `public String toString() {
    return "Cart of " + items.size() + " items";
}`,
      'ItemView.showBook(Book)': `void showBook(Book book) {
    cover.setImage(book.cover());
    caption.setText(book.title());
}`,
      'CartIcon.setItemCount(int)': `void setItemCount(int count) {
    badge.setText(String.valueOf(count));
    badge.setVisible(count > 0);
}`,
      'Shipping.firstDeliveryDay(Cart)': `LocalDate firstDeliveryDay(Cart cart) {
    return calendar.nextWorkingDay(clock.today().plusDays(handlingDays));
}`,
    },
    culprit: 'Cart.total()',
    findings: {
      'Cart.add(Item)': 'It drops the item when the list is still empty, so the first one is never stored.',
      'Cart.total()': 'The loop begins at index 1, so the price of the first item is not added.',
      'Receipt.print(Cart)': 'The loop consumes the first item before the total is asked for.',
    },
  },
  {
    id: 'session-span',
    grade: 'easy',
    report: `Sessions expire far too early
The timeout is set to 30 minutes, but users are logged out after 30 seconds without a click.`,
    methods: {
      'Sessions.logOutExpired()': `void logOutExpired() {
    for (Session session : List.copyOf(open)) {
        if (session.isExpired()) logOut(session);
    }
}`,
      'Session.isExpired()': `boolean isExpired() {
    return System.currentTimeMillis() > deadlineMillis;
}`,
      'Settings.timeoutMinutes()': `int timeoutMinutes() {
    return Integer.parseInt(values.getOrDefault("timeout.minutes", "30"));
}`,
      'Sessions.logOut(Session)': `void logOut(Session session) {
    open.remove(session);
    audit.record("logout", session.user());
}`,
      'Session.touch(int)': `void touch(int minutes) {
    long spanMillis = minutes * 1000L;
    deadlineMillis = System.currentTimeMillis() + spanMillis;
}`,
    },
    bystanders: {
      'Session.toString()': `public String toString() {
    return "Session of " + user;
}`,
      'Clicks.record(User, String)': `void record(User user, String button) {
    statistics.increment("click." + button);
}`,
      'Sessions.ofUser(User)': `List<Session> ofUser(User user) {
    return open.stream().filter(session -> session.user().equals(user)).toList();
}`,
      'MailClient.setTimeout(int)': `void setTimeout(int seconds) {
    smtp.setProperty("timeout", String.valueOf(seconds * 1000));
}`,
    },
    culprit: 'Session.touch(int)',
  },
  {
    id: 'admin-role',
    grade: 'easy',
    report: `Administrators are refused on the settings page
A user whose role is "admin" in the database gets "Access denied" when opening the settings.`,
    methods: {
      'Guard.isAllowed(User)': `boolean isAllowed(User user) {
    String role = user.role();
    return role == "admin";
}`,
      'SettingsPage.open(User)': `Page open(User user) {
    if (!guard.isAllowed(user)) {
        return Page.error(403, "Access denied");
    }
    return Page.of("settings", settings.all());
}`,
      'Users.read(ResultSet)': `User read(ResultSet row) throws SQLException {
    return new User(row.getLong("id"), row.getString("name"), row.getString("role"));
}`,
      'Users.countAdministrators()': `long countAdministrators() {
    return all().stream().filter(user -> "admin".equals(user.role())).count();
}`,
      'Page.error(int, String)': `static Page error(int status, String message) {
    return new Page("error", status, Map.of("message", message));
}`,
    },
    bystanders: {
      'User.hashCode()': `public int hashCode() {
    return Objects.hash(id, name, role);
}`,
      'SettingsPage.icon()': `Icon icon() {
    return Icons.named("settings");
}`,
      'Database.open(String)': `static Database open(String url) throws SQLException {
    return new Database(DriverManager.getConnection(url));
}`,
      'AccessLog.rotate()': `void rotate() throws IOException {
    Files.move(file, file.resolveSibling("access-" + LocalDate.now() + ".log"));
}`,
    },
    culprit: 'Guard.isAllowed(User)',
  },
];
