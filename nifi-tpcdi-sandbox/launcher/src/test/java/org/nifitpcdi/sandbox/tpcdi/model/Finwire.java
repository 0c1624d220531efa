package org.nifitpcdi.sandbox.tpcdi.model;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** DimCompany, DimSecurity and Financial. */
final class Finwire {
    private static final Set<String> HIGH_GRADES =
            Set.of("AAA", "AA+", "AA", "AA-", "A+", "A", "A-", "BBB+", "BBB", "BBB-");
    private static final Set<String> LOW_GRADES =
            Set.of("BB+", "BB", "BB-", "B+", "B", "B-", "CCC+", "CCC", "CCC-", "CC", "C", "D");

    final History companies = new History("SK_CompanyID", "CompanyID");
    final History securities = new History("SK_SecurityID", "Symbol");
    final List<Row> financials = new ArrayList<>();

    private final Map<String, String> companyIdsByName = new HashMap<>();
    private final Map<String, String> lastCompanyRecords = new HashMap<>();
    private final Batch batch;
    private final Lookups lookups;
    private final Messages messages;

    private record Line(String text) {
        /** Positions count from 1 and include both ends. */
        String field(int first, int last) {
            String value =
                    text.substring(first - 1, Math.min(last, text.length())).strip();
            return value.isEmpty() ? null : value;
        }

        LocalDate date(int first) {
            String value = field(first, first + 7);
            return value == null ? null : LocalDate.parse(value, DateTimeFormatter.BASIC_ISO_DATE);
        }

        String type() {
            return field(16, 18);
        }
    }

    Finwire(Batch batch, Lookups lookups, Messages messages) throws IOException {
        this.batch = batch;
        this.lookups = lookups;
        this.messages = messages;
        List<Line> lines = read();
        for (Line line : lines) {
            if (line.type().equals("CMP")) {
                company(line);
            } else if (line.type().equals("SEC")) {
                security(line);
            }
        }
        // A statement belongs to the company's version of its day, even one that arrives later in that day.
        lines.stream().filter(line -> line.type().equals("FIN")).forEach(this::financial);
    }

    private List<Line> read() throws IOException {
        List<Line> lines = new ArrayList<>();
        try (Stream<Path> files = Files.list(batch.directory())) {
            for (Path file : files.sorted().toList()) {
                if (file.getFileName().toString().matches("FINWIRE\\d{4}Q\\d")) {
                    Files.readAllLines(file).forEach(text -> lines.add(new Line(text)));
                }
            }
        }
        return lines;
    }

    private void company(Line line) {
        String id = Long.toString(Long.parseLong(line.field(79, 88)));
        String rating = Objects.toString(line.field(95, 98), "");
        boolean valid = HIGH_GRADES.contains(rating) || LOW_GRADES.contains(rating);
        if (!valid) {
            messages.alert(batch, "DimCompany", "Invalid SPRating", "CO_ID = " + id + ", CO_SP_RATE = " + rating);
        }
        String content = line.field(16, 543);
        if (content.equals(lastCompanyRecords.put(id, content))) {
            return;
        }
        companyIdsByName.put(line.field(19, 78), id);
        Row company = companies
                .change(id, line.date(1), batch)
                .set("Name", line.field(19, 78))
                .set("Status", lookups.status(line.field(89, 92)))
                .set("Industry", lookups.industries.get(line.field(93, 94)).get("IN_NAME"))
                .set("SPrating", valid ? rating : null)
                .set("isLowGrade", valid ? LOW_GRADES.contains(rating) : null)
                .set("FoundingDate", line.date(99))
                .set("AddressLine1", line.field(107, 186))
                .set("AddressLine2", line.field(187, 266))
                .set("PostalCode", line.field(267, 278))
                .set("City", line.field(279, 303))
                .set("StateProv", line.field(304, 323))
                .set("Country", line.field(324, 347))
                .set("CEO", line.field(348, 393))
                .set("Description", line.field(394, 543));
        for (String symbol : securities.childrenOf(id, "SK_CompanyID")) {
            securities.change(symbol, line.date(1), batch).copy(company, "SK_CompanyID");
        }
    }

    private void security(Line line) {
        securities
                .change(line.field(19, 33), line.date(1), batch)
                .set("Issue", line.field(34, 39))
                .set("Status", lookups.status(line.field(40, 43)))
                .set("Name", line.field(44, 113))
                .set("ExchangeID", line.field(114, 119))
                .set("SharesOutstanding", line.field(120, 132))
                .set("FirstTrade", line.date(133))
                .set("FirstTradeOnExchange", line.date(141))
                .set("Dividend", line.field(149, 160))
                .copy(companyNamed(line.field(161, 220), line.date(1)), "SK_CompanyID");
    }

    private void financial(Line line) {
        financials.add(new Row()
                .set("FI_YEAR", line.field(19, 22))
                .set("FI_QTR", line.field(23, 23))
                .set("FI_QTR_START_DATE", line.date(24))
                .set("FI_REVENUE", line.field(40, 56))
                .set("FI_NET_EARN", line.field(57, 73))
                .set("FI_BASIC_EPS", line.field(74, 85))
                .set("FI_DILUT_EPS", line.field(86, 97))
                .set("FI_MARGIN", line.field(98, 109))
                .set("FI_INVENTORY", line.field(110, 126))
                .set("FI_ASSETS", line.field(127, 143))
                .set("FI_LIABILITY", line.field(144, 160))
                .set("FI_OUT_BASIC", line.field(161, 173))
                .set("FI_OUT_DILUT", line.field(174, 186))
                .copy(companyNamed(line.field(187, 246), line.date(1)), "SK_CompanyID"));
    }

    private Row companyNamed(String nameOrCik, LocalDate day) {
        boolean isCik = nameOrCik.matches("\\d{10}");
        return companies.asOf(isCik ? Long.toString(Long.parseLong(nameOrCik)) : companyIdsByName.get(nameOrCik), day);
    }
}
