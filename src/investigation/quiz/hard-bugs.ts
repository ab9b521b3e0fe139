import type { QuizBug } from './quiz-bug';

export const HARD_BUGS: readonly QuizBug[] = [
  {
    id: 'frame-length',
    grade: 'hard',
    report: `Consumer dies with "bad checksum" since we enabled tracing headers
About one message in two is rejected and the connection is closed. Small heartbeats are always fine. I suspect that the CRC does not cover the headers.
java.io.IOException: bad checksum in frame 8812
    at wire.FrameReader.verify(FrameReader.java:88)
    at wire.FrameReader.next(FrameReader.java:47)
In a capture, a payload of 130 bytes fails, 300 works, 400 fails. The Go client reads the same stream without trouble.`,
    methods: {
      'FrameReader.verify(byte[], int)': `private void verify(byte[] payload, int expected) throws IOException {
    crc.reset();
    crc.update(payload, 0, payload.length);
    if ((int) crc.getValue() != expected) {
        close();
        throw new IOException("bad checksum in frame " + frames);
    }
}`,
      'FrameReader.next()': `Message next() throws IOException {
    byte[] head = in.readNBytes(6);
    if (head.length == 0) return null;
    if (head.length < 6) throw new EOFException("truncated frame");
    int length = Math.max(0, Bytes.twoAt(head, 0));
    int expected = ByteBuffer.wrap(head, 2, 4).getInt();
    byte[] payload = in.readNBytes(length);
    frames++;
    verify(payload, expected);
    return codec.decode(payload);
}`,
      'FrameWriter.write(Message)': `void write(Message message) throws IOException {
    byte[] payload = codec.encode(message.headers(), message.body());
    if (payload.length > 0x7fff) throw new IOException("message too large");
    crc.reset();
    crc.update(payload);
    out.writeShort(payload.length);
    out.writeInt((int) crc.getValue());
    out.write(payload);
}`,
      'Bytes.twoAt(byte[], int)': `static int twoAt(byte[] data, int offset) {
    Objects.checkFromIndexSize(offset, 2, data.length);
    int high = data[offset] & 0xff;
    int low = data[offset + 1];
    return high << 8 | low;
}`,
      'Tracing.addHeaders(Message)': `Message addHeaders(Message message) {
    if (!enabled || message.isHeartbeat()) return message;
    Map<String, String> headers = new LinkedHashMap<>(message.headers());
    headers.putIfAbsent("trace-id", ids.next());
    headers.put("span-id", ids.next());
    return new Message(headers, message.body());
}`,
    },
    culprit: 'Bytes.twoAt(byte[], int)',
    findings: {
      'FrameReader.verify(byte[], int)':
        'The cast to int overflows for half of all checksums, so they never compare equal.',
      'FrameWriter.write(Message)': 'The checksum is taken before the headers are part of the payload.',
      'Bytes.twoAt(byte[], int)':
        'The second byte is signed, so some lengths come out negative and no payload is read.',
    },
  },
  {
    id: 'tenant-leak',
    grade: 'hard',
    report: `Invoice PDF occasionally has another customer's currency format
Two customers got invoices with "1.234,50 €" although their locale is en-US. It cannot be reproduced on a developer machine, and re-rendering the same invoice gives the right text. Both have no regional profile of their own, so the default should apply. Maybe NumberFormat is shared between threads? We run four render workers.`,
    methods: {
      'Money.format(BigDecimal)': `static String format(BigDecimal amount) {
    Profile profile = Scope.current();
    NumberFormat format = NumberFormat.getCurrencyInstance(profile.locale());
    format.setCurrency(profile.currency());
    format.setRoundingMode(RoundingMode.HALF_EVEN);
    return format.format(amount);
}`,
      'Worker.handle(Task)': `void handle(Task task) {
    profiles.find(task.accountId()).ifPresent(Scope::enter);
    try {
        store.put(task.id(), renderer.render(task.document()));
        queue.acknowledge(task);
    } catch (RenderException e) {
        queue.retryLater(task, backoff.next(task.attempts()));
    } finally {
        metrics.finished(task);
    }
}`,
      'Scope.current()': `static Profile current() {
    Profile profile = ACTIVE.get(); // a ThreadLocal, set by enter and cleared by leave
    return profile != null ? profile : Profile.DEFAULT;
}`,
      'InvoiceRenderer.render(Invoice)': `byte[] render(Invoice invoice) throws RenderException {
    Pdf pdf = new Pdf(template);
    pdf.field("customer", invoice.customer().name());
    for (Line line : invoice.lines()) {
        pdf.row(line.text(), Money.format(line.amount()));
    }
    pdf.field("total", Money.format(invoice.total()));
    return pdf.toBytes();
}`,
      'Profiles.find(long)': `Optional<Profile> find(long customerId) {
    return cache.computeIfAbsent(customerId, id ->
        repository.regionalProfile(id).map(row -> new Profile(Locale.forLanguageTag(row.locale()), row.currency())));
}`,
    },
    culprit: 'Worker.handle(Task)',
    findings: {
      'Money.format(BigDecimal)': 'NumberFormat is not thread-safe, and four workers change its currency at once.',
      'Worker.handle(Task)': "A task without a profile runs with the one that the thread's last task left behind.",
      'Profiles.find(long)':
        "The cache keeps an empty result under the wrong key and gives another customer's profile.",
    },
  },
  {
    id: 'merge-ranges',
    grade: 'hard',
    report: `Compaction deletes rows that are still needed by a snapshot
After last night's compaction a long-running export failed:
java.lang.IllegalStateException: version 57 of row 9001 is gone
    at store.Snapshot.read(Snapshot.java:64)
    at export.Dump.copyRows(Dump.java:120)
The export pinned versions 10 to 90. A short backup had pinned 20 to 30 during that time, and was also still open. With the export alone, compaction keeps everything. Looks like the snapshot is released too early.`,
    methods: {
      'Snapshot.read(long, long)': `Row read(long rowId, long version) {
    if (released) throw new IllegalStateException("snapshot is released");
    Row row = segments.lookup(rowId, version);
    if (row == null) {
        throw new IllegalStateException("version " + version + " of row " + rowId + " is gone");
    }
    return row;
}`,
      'Snapshot.release()': `void release() {
    if (released) return;
    released = true;
    pins.remove(id);
    compactor.wake();
}`,
      'Compactor.compact(Segment)': `Segment compact(Segment old) {
    List<Span> pinned = Spans.coalesce(pins.values());
    Segment.Builder kept = Segment.builder();
    for (Row row : old.rows()) {
        boolean needed = pinned.stream().anyMatch(span -> span.contains(row.version()));
        if (needed || row.isLatest()) kept.add(row);
    }
    return kept.build();
}`,
      'Span.contains(long)': `boolean contains(long version) {
    return Long.compare(first, version) <= 0 && Long.compare(version, last) <= 0;
}`,
      'Spans.coalesce(Collection)': `static List<Span> coalesce(Collection<Span> spans) {
    List<Span> sorted = new ArrayList<>(spans);
    sorted.sort(Comparator.comparingLong(Span::first));
    Deque<Span> out = new ArrayDeque<>();
    for (Span span : sorted) {
        Span previous = out.peekLast();
        if (previous != null && span.first() <= previous.last() + 1) {
            out.removeLast();
            out.addLast(new Span(previous.first(), span.last()));
        } else {
            out.addLast(span);
        }
    }
    return List.copyOf(out);
}`,
    },
    culprit: 'Spans.coalesce(Collection)',
    findings: {
      'Snapshot.release()': "Releasing the backup removes the export's pin too, and wakes the compactor.",
      'Compactor.compact(Segment)': 'It asks only the first span that matches, so the second pin is ignored.',
      'Spans.coalesce(Collection)': 'A span that lies within the one before it shortens that one.',
    },
  },
  {
    id: 'listener-skip',
    grade: 'hard',
    report: `Spinner never disappears when the welcome tour is on
On a first start, the "Loading projects" spinner stays for ever, though the projects are there. There is nothing in the log. From the second start on it is fine, and also with the tour switched off. It began when the tour was moved to start before the main window is built. The spinner's hide code looks racy to me.`,
    methods: {
      'Spinner.attach(Signal)': `void attach(Signal<List<Project>> loaded) {
    show("Loading projects");
    loaded.subscribe(projects -> ui.later(this::hide));
}`,
      'Spinner.hide()': `void hide() {
    ui.assertOnUiThread();
    if (!visible) return;
    visible = false;
    animation.stop();
    overlay.remove(panel);
}`,
      'Signal.emit(T)': `void emit(T value) {
    for (int i = 0; i < receivers.size(); i++) {
        try {
            receivers.get(i).accept(value);
        } catch (RuntimeException e) {
            log.error("A receiver failed", e);
        }
    }
}`,
      'WelcomeTour.start(Signal)': `void start(Signal<List<Project>> loaded) {
    if (!settings.tourEnabled() || settings.hasSeenTour()) return;
    // once() removes the receiver from the signal when it is called.
    loaded.once(projects -> {
        settings.markTourSeen();
        ui.later(() -> showStep(0));
    });
}`,
      'ProjectLoader.load()': `void load() {
    List<Project> projects = new ArrayList<>();
    for (Path folder : recent.folders()) {
        if (Files.isDirectory(folder)) projects.add(Project.read(folder));
    }
    window.whenBuilt(() -> loaded.emit(List.copyOf(projects)));
}`,
    },
    culprit: 'Signal.emit(T)',
    findings: {
      'Spinner.hide()': 'It can run before the spinner is visible, and then returns without hiding it.',
      'Signal.emit(T)': 'When a receiver removes itself during the loop, the one after it is passed over.',
      'ProjectLoader.load()': 'On a first start it emits before the window has attached the spinner.',
    },
  },
  {
    id: 'lost-option',
    grade: 'hard',
    report: `failOnUnknown(false) is ignored for lists
Mapper mapper = Mapper.builder().failOnUnknown(false).build();
mapper.read("{\\"id\\":1,\\"extra\\":2}", Item.class); // fine
mapper.read("{\\"items\\":[{\\"id\\":1,\\"extra\\":2}]}", Basket.class); // throws
UnknownPropertyException: "extra" at $.items[0]
    at bind.BeanReader.unknownProperty(BeanReader.java:141)
    at bind.BeanReader.read(BeanReader.java:77)
    at bind.ListReader.read(ListReader.java:38)
A nested object that is not in a list works too.`,
    methods: {
      'Cursor.at(int)': `Cursor at(int index) {
    if (depth >= MAX_DEPTH) throw new NestingException(path);
    return new Cursor(tokens, path + "[" + index + "]", depth + 1);
}`,
      'BeanReader.unknownProperty(String, Cursor)': `private void unknownProperty(String name, Cursor cursor) {
    if (ignored.contains(name) || !cursor.options().failOnUnknown()) {
        cursor.skipValue();
        return;
    }
    throw new UnknownPropertyException(name, cursor.path());
}`,
      'ListReader.read(Cursor)': `List<Object> read(Cursor cursor) {
    cursor.expect(Token.START_ARRAY);
    List<Object> list = new ArrayList<>();
    while (cursor.peek() != Token.END_ARRAY) {
        list.add(elements.read(cursor.at(list.size())));
    }
    cursor.expect(Token.END_ARRAY);
    return list;
}`,
      'Cursor.into(String)': `Cursor into(String property) {
    if (depth >= MAX_DEPTH) throw new NestingException(path);
    return new Cursor(tokens, path + "." + property, depth + 1, options);
}`,
      'Mapper.Builder.failOnUnknown(boolean)': `Builder failOnUnknown(boolean fail) {
    options = new Options(fail, options.failOnNull(), options.dateFormat());
    return this;
}`,
    },
    culprit: 'Cursor.at(int)',
    findings: {
      'Cursor.at(int)': 'The cursor for an element is made without the options, so it has the default ones.',
      'BeanReader.unknownProperty(String, Cursor)':
        'The test of the option is negated, so it throws when it should skip.',
      'ListReader.read(Cursor)': 'It reads the elements with a strict reader that it has made itself.',
    },
  },
];
