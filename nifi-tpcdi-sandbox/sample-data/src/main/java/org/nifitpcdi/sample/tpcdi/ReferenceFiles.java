package org.nifitpcdi.sample.tpcdi;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.MonthDay;
import java.time.format.DateTimeFormatter;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Locale;

/** The calendar, the clock and the code lists, which are the same at every scale and seed. */
final class ReferenceFiles {
    static final int INDUSTRIES = 102;
    static final int NATIONAL_TAXES = 10;
    static final int LOCAL_TAXES = 310;

    private static final LocalDate LAST_DAY = LocalDate.of(2020, 12, 31);
    private static final List<MonthDay> HOLIDAYS = List.of(MonthDay.of(1, 1), MonthDay.of(7, 4), MonthDay.of(12, 25));
    private static final List<String> GOODS = List.of(
            "Bicycle",
            "Cable",
            "Ceramics",
            "Cheese",
            "Engine",
            "Furniture",
            "Glass",
            "Grain",
            "Instrument",
            "Paint",
            "Paper",
            "Rope",
            "Salt",
            "Ship",
            "Tea",
            "Timber",
            "Wool");
    private static final List<String> SECTORS =
            List.of("Production", "Wholesale", "Retail", "Transport", "Research", "Finance");

    private ReferenceFiles() {}

    static String industryId(int industry) {
        return Text.code(industry, 2);
    }

    static String nationalTaxId(int tax) {
        return "N" + tax;
    }

    static String localTaxId(int tax) {
        return "L" + tax;
    }

    static void write(Sample sample) throws IOException {
        try (SourceFile dates = new SourceFile(sample, Batch.HISTORY, "Date.txt");
                SourceFile times = new SourceFile(sample, Batch.HISTORY, "Time.txt");
                SourceFile industries = new SourceFile(sample, Batch.HISTORY, "Industry.txt");
                SourceFile statuses = new SourceFile(sample, Batch.HISTORY, "StatusType.txt");
                SourceFile taxes = new SourceFile(sample, Batch.HISTORY, "TaxRate.txt");
                SourceFile tradeTypes = new SourceFile(sample, Batch.HISTORY, "TradeType.txt")) {
            for (LocalDate date = Batch.HISTORY.firstDay(); !date.isAfter(LAST_DAY); date = date.plusDays(1)) {
                writeDate(dates, date);
            }
            for (int second = 0; second < Moments.DAY; second++) {
                writeTime(times, second);
            }
            writeIndustries(industries);
            for (Status status : Status.values()) {
                statuses.row(status, status.title());
            }
            writeTaxes(taxes);
            for (TradeType type : TradeType.values()) {
                tradeTypes.row(type, type.title(), type.isSell() ? 1 : 0, type.isLimit() ? 0 : 1);
            }
        }
    }

    private static void writeDate(SourceFile file, LocalDate date) throws IOException {
        int year = date.getYear();
        int quarter = quarter(date);
        int week = (date.getDayOfYear() + 6) / 7;
        String month = date.getMonth().getDisplayName(TextStyle.FULL, Locale.US);
        LocalDate fiscal = date.plusMonths(6);
        file.row(
                date.format(DateTimeFormatter.BASIC_ISO_DATE),
                date,
                month + " " + date.getDayOfMonth() + ", " + year,
                year,
                year,
                year * 10 + quarter,
                year + " Q" + quarter,
                year * 100 + date.getMonthValue(),
                year + " " + month,
                year * 100 + week,
                year + "-W" + week,
                date.getDayOfWeek().getValue(),
                date.getDayOfWeek().getDisplayName(TextStyle.FULL, Locale.US),
                fiscal.getYear(),
                fiscal.getYear(),
                fiscal.getYear() * 10 + quarter(fiscal),
                fiscal.getYear() + " Q" + quarter(fiscal),
                HOLIDAYS.contains(MonthDay.from(date)));
    }

    static int quarter(LocalDate date) {
        return (date.getMonthValue() + 2) / 3;
    }

    private static void writeTime(SourceFile file, int second) throws IOException {
        String clock = Moments.clock(second);
        String hour = clock.substring(0, 2);
        file.row(
                clock.replace(":", ""),
                clock,
                hour,
                hour,
                clock.substring(3, 5),
                clock.substring(0, 5),
                clock.substring(6),
                clock,
                second >= 9 * Moments.HOUR + 30 * Moments.MINUTE && second < 16 * Moments.HOUR,
                Moments.isInOfficeHours(second));
    }

    /** The last industry repeats the name of the first, since only codes identify. */
    private static void writeIndustries(SourceFile file) throws IOException {
        for (int industry = 0; industry < INDUSTRIES; industry++) {
            int name = industry % (INDUSTRIES - 1);
            String sector = SECTORS.get(name % SECTORS.size());
            file.row(
                    industryId(industry), GOODS.get(name / SECTORS.size()) + " " + sector, "S" + name % SECTORS.size());
        }
    }

    /** The last local tax repeats the name of the first, at another rate. */
    private static void writeTaxes(SourceFile file) throws IOException {
        for (int tax = 0; tax < NATIONAL_TAXES; tax++) {
            file.row(nationalTaxId(tax), "National income tax, band " + tax, BigDecimal.valueOf(tax * 4125L, 5));
        }
        for (int tax = 0; tax < LOCAL_TAXES; tax++) {
            String county = Text.word(tax % (LOCAL_TAXES - 1));
            file.row(localTaxId(tax), county + " county income tax", BigDecimal.valueOf(500 + tax * 37L, 5));
        }
    }
}
