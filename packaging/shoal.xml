<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-shoal-run">
    <comment>Shoal saved run</comment>
    <icon name="shoal"/>
    <glob pattern="*.shoal"/>
    <magic priority="50">
      <match type="string" offset="0" value="\x89SHOAL\r\n"/>
    </magic>
  </mime-type>
</mime-info>
