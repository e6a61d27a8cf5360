female: [Ailing, Baozhu, Caixia, Chunhua, Chunmei, Dandan, Fang, Fangfang, Fen, Guiying, Haiyan, Hongmei,
  Huan, Huifang, Huimin, Jiali, Jiaqi, Jiayi, Jing, Jingyi, Juan, Kexin, Lan, Lanying, Lihua, Lijuan, Lili,
  Ling, Liqin, Mei, Meiling, Mengyao, Na, Nuo, Peishan, Qian, Qiaolian, Qing, Rong, Ruoxi, Shanshan, Shiyu,
  Shufen, Shuhua, Siqi, Ting, Tingting, Wanting, Wenjing, Xia, Xiaoling, Xiaomei, Xinyi, Xiulan, Xiuying,
  Xue, Yan, Yaqi, Ying, Yue, Yulan, Yuting, Zihan]
male: [An, Bin, Bo, Bowen, Chao, Cheng, Dawei, Delong, Dong, Feng, Gang, Guang, Guoqiang, Haitao, Hao,
  Haoran, Haoyu, Heng, Jiahao, Jian, Jianguo, Jianjun, Jie, Jinhai, Jun, Junjie, Kai, Kang, Lei, Liang,
  Long, Ming, Minghao, Peng, Qiang, Rui, Sheng, Tao, Tianyu, Wei, Weidong, Weimin, Wenbo, Xiang, Xiaobo,
  Xiaolong, Yang, Yichen, Yifan, Yong, Yuhang, Yuxuan, Zemin, Zhen, Zhigang, Zhiqiang, Zhiwei, Zhong, Zihao,
  Zimo, Zixuan]
family: [Bai, Cai, Cao, Chen, Cheng, Cui, Dai, Deng, Ding, Dong, Du, Duan, Fan, Fang, Feng, Fu, Gao, Guo,
  Han, He, Hou, Hu, Huang, Jia, Jiang, Jin, Kong, Li, Liang, Liao, Lin, Liu, Lu, Luo, Ma, Mao, Meng, Pan,
  Peng, Qian, Qin, Qiu, Ren, Shen, Shi, Song, Su, Sun, Tan, Tang, Tian, Wang, Wei, Wu, Xia, Xiao, Xie,
  Xiong, Xu, Yan, Yang, Yao, Ye, Yu, Yuan, Zeng, Zhang, Zhao, Zheng, Zhong, Zhou, Zhu, Zou]
