<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-rimward-campaign">
    <comment>Rimward campaign</comment>
    <icon name="rimward"/>
    <glob pattern="*.rimward"/>
  </mime-type>
  <mime-type type="application/x-rimward-character">
    <comment>Rimward character</comment>
    <icon name="rimward"/>
    <glob pattern="*.rimchar"/>
  </mime-type>
</mime-info>
