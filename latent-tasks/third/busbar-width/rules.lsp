(defun v:rules ()
  (vcheck "没有新增对象" 0 (length (v:added "entity")))
  (vcheck "BUSBAR 的锁定状态不变"
    (length (v:old-select "layer[name=BUSBAR][locked]")) (length (v:select "layer[name=BUSBAR][locked]"))))
