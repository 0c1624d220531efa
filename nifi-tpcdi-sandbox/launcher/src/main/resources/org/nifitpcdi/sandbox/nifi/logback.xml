<configuration>
  <contextListener class="ch.qos.logback.classic.jul.LevelChangePropagator"/>
  <!-- The sandbox sends NiFi's standard output to the log file. -->
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%date %level [%thread] %logger{40} %msg%n</pattern>
    </encoder>
  </appender>
  <logger name="org.apache.nifi.runtime" level="INFO"/>
  <logger name="org.apache.nifi.processors.standard.LogAttribute" level="INFO"/>
  <logger name="org.apache.nifi.processors.standard.LogMessage" level="INFO"/>
  <logger name="org.nifitpcdi" level="INFO"/>
  <logger name="org.glassfish.jersey.internal.Errors" level="ERROR"/>
  <root level="WARN">
    <appender-ref ref="console"/>
  </root>
</configuration>
