package org.nifitpcdi.sandbox.tpcdi.model;

import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The tables that batch 1 copies from one file each. */
final class Lookups {
    final Map<String, Row> dates;
    final Map<String, Row> times;
    final Map<String, Row> industries;
    final Map<String, Row> statuses;
    final Map<String, Row> taxRates;
    final Map<String, Row> tradeTypes;
    final History brokers = new History("SK_BrokerID", "BrokerID");

    Lookups(Batch batch) throws IOException {
        dates = by("DateValue", batch.read("Date.txt", """
                SK_DateID DateValue DateDesc CalendarYearID CalendarYearDesc CalendarQtrID CalendarQtrDesc
                CalendarMonthID CalendarMonthDesc CalendarWeekID CalendarWeekDesc DayOfWeekNum DayOfWeekDesc
                FiscalYearID FiscalYearDesc FiscalQtrID FiscalQtrDesc HolidayFlag"""));
        times = by("TimeValue", batch.read("Time.txt", """
                SK_TimeID TimeValue HourID HourDesc MinuteID MinuteDesc SecondID SecondDesc
                MarketHoursFlag OfficeHoursFlag"""));
        industries = by("IN_ID", batch.read("Industry.txt", "IN_ID IN_NAME IN_SC_ID"));
        statuses = by("ST_ID", batch.read("StatusType.txt", "ST_ID ST_NAME"));
        taxRates = by("TX_ID", batch.read("TaxRate.txt", "TX_ID TX_NAME TX_RATE"));
        tradeTypes = by("TT_ID", batch.read("TradeType.txt", "TT_ID TT_NAME TT_IS_SELL TT_IS_MRKT"));
        loadBrokers(batch);
    }

    private void loadBrokers(Batch batch) throws IOException {
        LocalDate firstDay = dates.keySet().stream()
                .map(LocalDate::parse)
                .min(LocalDate::compareTo)
                .orElseThrow();
        String fields = "EmployeeID ManagerID FirstName LastName MiddleInitial JobCode Branch Office Phone";
        for (Row employee : batch.read("HR.csv", fields)) {
            if (employee.is("JobCode", "314")) {
                brokers.change(employee.get("EmployeeID"), firstDay, batch)
                        .copy(employee, "ManagerID", "FirstName", "LastName", "MiddleInitial")
                        .copy(employee, "Branch", "Office", "Phone");
            }
        }
    }

    String dateKey(LocalDate day) {
        return dates.get(day.toString()).get("SK_DateID");
    }

    String timeKey(String timestamp) {
        return times.get(timestamp.substring(11)).get("SK_TimeID");
    }

    String status(String code) {
        return statuses.get(code).get("ST_NAME");
    }

    private static Map<String, Row> by(String key, List<Row> rows) {
        return rows.stream().collect(Collectors.toMap(row -> row.get(key), Function.identity()));
    }
}
