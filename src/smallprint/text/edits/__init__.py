"""Find the passages whose words differ between two versions, whatever they mean."""
