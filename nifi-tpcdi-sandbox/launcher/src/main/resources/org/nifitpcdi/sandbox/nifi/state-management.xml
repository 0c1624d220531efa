<stateManagement>
  <local-provider>
    <id>local</id>
    <class>org.apache.nifi.controller.state.providers.local.WriteAheadLocalStateProvider</class>
    <property name="Directory">./state</property>
  </local-provider>
</stateManagement>
